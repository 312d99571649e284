// One message in a chat: its bubble, and the buttons under it.

import { element, fill, initial, setText } from "./dom.js";
import { formatted } from "./entities.js";
import { say, words } from "./words.js";

/** @import { Attachment, Button, CallbackButton, Message, Photo, Snapshot } from "./wire.js" */

/**
 * What to do when the reader taps a button, a link, a Mini App, a command or a picture.
 * @typedef {object} Handlers
 * @property {(message: Message, button: CallbackButton) => Promise<void>} tap
 * @property {(url: string) => Promise<void>} link
 * @property {(message: Message) => Promise<void>} app
 * @property {(text: string, message: Message) => void} command
 * @property {(url: string) => void} picture
 */

/** @param {Attachment} file */
function download({ url, name, size }) {
  const [unit, bytes] = size < 2 ** 20 ? ["KB", 2 ** 10] : ["MB", 2 ** 20];
  const amount = (size / bytes).toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
  const link = element("a", "document", element("b", "", name), element("small", "", `${amount} ${unit}`));
  return Object.assign(link, { href: url, download: name });
}

export class MessageView {
  #drawn = "";
  #avatar = element("span", "avatar");
  #bubble = element("div", "bubble");
  #keyboard = element("div", "keyboard");
  node = element("li", "", this.#avatar, element("div", "content", this.#bubble, this.#keyboard));

  /** @param {Handlers} on */
  constructor(on) {
    this.on = on;
    this.#avatar.setAttribute("aria-hidden", "true");
  }

  /**
   * @param {Message} message
   * @param {Snapshot} state
   * @param {string} [pointed] The label of the button that the guide points at, if it is in this message.
   */
  update(message, state, pointed) {
    const name = message.sender === "bot" ? state.bot.name : state.people[message.sender].name;
    const drawn = JSON.stringify([message, name, pointed, document.documentElement.lang]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    if (message.notice) {
      this.node.className = "notice";
      this.node.textContent = say(words()[message.notice], { name, bot: state.bot.name });
      return;
    }
    this.node.classList.add("message", message.sender === state.person ? "own" : "theirs");
    this.node.dataset.who = String(message.sender);
    this.#avatar.textContent = message.sender === "bot" ? "" : initial(name);
    this.#drawBubble(message, name);
    this.#drawKeyboard(message, pointed);
  }

  /**
   * @param {Message} message
   * @param {string} name
   */
  #drawBubble(message, name) {
    const on = { link: this.on.link, command: (/** @type {string} */ text) => this.on.command(text, message) };
    const text = element("span", "text", ...formatted(message.text, message.entities, on));
    /** @type {Intl.DateTimeFormatOptions} */
    const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
    const time = element("time", "", new Date(message.date * 1000).toLocaleTimeString([], clock));
    const picture = message.photo ? [this.#picture(message.photo)] : [];
    const file = message.document ? [download(message.document)] : [];
    this.#bubble.replaceChildren(element("bdi", "sender", name), ...picture, ...file, text, time);
  }

  /** @param {Photo} photo */
  #picture({ url, width, height }) {
    const image = Object.assign(element("img"), { src: url, width, height, alt: words().picture });
    return Object.assign(element("button", "photo", image), { onclick: () => this.on.picture(url) });
  }

  /**
   * @param {Message} message
   * @param {string} [pointed]
   */
  #drawKeyboard(message, pointed) {
    /** @type {(node: HTMLButtonElement, button: Button) => void} */
    const drawButton = (node, button) => {
      setText(node, button.text);
      node.dataset.style = button.style ?? "";
      // A link gets Telegram's corner arrow, unless its label has one.
      node.classList.toggle("link", "url" in button && !button.text.includes("↗"));
      node.classList.toggle("pointed", button.text === pointed);
      node.onclick = async () => {
        node.setAttribute("aria-busy", "true");
        if ("web_app" in button) await this.on.app(message);
        else await ("url" in button ? this.on.link(button.url) : this.on.tap(message, button));
        node.removeAttribute("aria-busy");
      };
    };
    /** @type {(node: HTMLDivElement, row: Button[]) => void} */
    const drawRow = (node, row) => fill(node, row, () => element("button"), drawButton);
    fill(this.#keyboard, message.keyboard, () => element("div"), drawRow);
  }
}
