// One chat, as a Telegram app shows it.

import { element, fill, find, findAll, initial, setText } from "./dom.js";
import { MessageView } from "./message.js";
import { MiniApp, darkTheme } from "./frame.js";
import { say, words } from "./words.js";

/** @import { Action, Side, Snapshot } from "./wire.js" */

const TOAST_MS = 3000;
const NEAR_FOOT_PX = 40;

export class Phone {
  /** @type {Map<number, MessageView>} */
  #views = new Map();
  #following = true;
  /** @type {number | undefined} */
  #toastTimer;
  /** @type {Snapshot | undefined} */
  #state;
  /** @type {string | null} */
  #menuLetters = null;

  /**
   * @param {Side} side
   * @param {(action: Action) => Promise<void>} act Sends what the person does.
   * @param {(url: string) => void} enlarge Shows a picture.
   * @param {() => void} uncovered Called when the visitor closes a Mini App.
   */
  constructor(side, act, enlarge, uncovered) {
    this.side = side;
    this.act = act;
    this.enlarge = enlarge;
    this.node = find(document, `#${side}`, HTMLElement);
    this.node.append(find(document, "#phone", HTMLTemplateElement).content.cloneNode(true));
    this.history = this.#part(".history");
    this.input = find(this.node, "input", HTMLInputElement);
    this.menu = this.#part(".menu");
    this.app = new MiniApp(this.node, () => {
      uncovered();
      this.focus();
    });
    this.#part(".start").onclick = () => act({ do: "start" });
    this.#followNewMessages();
    this.#wireComposer();
    this.#wireAlert();
  }

  /** @param {Snapshot} state */
  update(state) {
    if (state.party !== this.#state?.party || state.person !== this.#state?.person) this.#changeHands();
    const newMenu = JSON.stringify(state[this.side].menu) !== JSON.stringify(this.#state?.[this.side].menu);
    const newStep = state.step.name !== this.#state?.step.name || state.person !== this.#state.person;
    this.#state = state;
    const focused = this.node.contains(document.activeElement) ? document.activeElement : null;
    this.#drawFrame(state);
    this.#drawMessages(state);
    if (newMenu) this.#setMenu(this.#menuLetters);
    this.#keepAtFoot();
    if (newStep) this.history.querySelector(".pointed")?.scrollIntoView({ block: "nearest" });
    if (focused instanceof HTMLElement && !focused.offsetParent) this.focus();
  }

  /** Puts the keyboard's focus where play goes on: just before the newest buttons, so that no key press taps one. */
  focus() {
    const start = this.#part(".start");
    const keyboard = findAll(this.node, ".keyboard:not(:empty)").at(-1);
    if (keyboard) keyboard.tabIndex = -1;
    (start.hidden ? (keyboard ?? this.history) : start).focus({ preventScroll: true });
  }

  /**
   * Scrolls to a message, or else to the foot.
   * @param {number} [id]
   */
  reveal(id) {
    const node = id === undefined ? undefined : this.#views.get(id)?.node;
    this.#following = !node?.nextSibling;
    if (this.#following) this.#keepAtFoot();
    else node?.scrollIntoView({ block: "nearest" });
    (node ?? this.history.querySelector("li:last-child"))?.animate({ opacity: [0.45, 1] }, 500);
  }

  /** @param {string} text */
  toast(text) {
    const toast = this.#part(".toast");
    toast.textContent = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  /** @param {string} text */
  alert(text) {
    this.opener = document.activeElement;
    this.#part(".alert p").textContent = text;
    this.#setAlert(true);
    this.#part(".alert button").focus();
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.node, selector, HTMLElement);
  }

  /** Nothing of one person's phone may stay on the next one's. */
  #changeHands() {
    this.app.close();
    this.#views.clear();
    for (const part of ["ol", ".toast", ".alert p"]) this.#part(part).replaceChildren();
    this.#setAlert(false);
    this.#setMenu(null);
    this.input.value = "";
    this.#following = true;
  }

  /** @param {Snapshot} state */
  #drawFrame(state) {
    const chat = state[this.side];
    const values = { name: state.people[state.person].name, count: state.people.length + 1 };
    setText(this.#part("header h2"), chat.title ?? state.bot.name);
    setText(this.#part("header p"), say(words()[`${this.side}Status`], values));
    setText(this.#part("header .avatar"), chat.title ? initial(chat.title) : "");
    this.#part("header").dataset.who = chat.title ? "group" : "bot";
    const { description } = state.bot;
    setText(this.#part(".intro b"), description ? words().about : words().empty);
    setText(this.#part(".intro p"), description);
    setText(this.#part(".alert h3"), state.bot.name);
    this.#part(".intro").hidden = !chat.start || chat.messages.length > 0;
    this.#part(".start").hidden = !chat.start;
    this.#part(".composer").hidden = Boolean(chat.start);
    this.#part(".start").classList.toggle("pointed", state.step.name === "pressStart");
    this.input.placeholder = words().message;
    this.input.setAttribute("aria-label", `${words()[`${this.side}Side`]}: ${words().message}`);
  }

  /** @param {Snapshot} state */
  #drawMessages(state) {
    const { messages } = state[this.side];
    const ids = new Set(messages.map((message) => message.id));
    for (const [id, view] of this.#views) {
      if (ids.has(id)) continue;
      view.node.remove();
      this.#views.delete(id);
    }
    for (const message of messages) {
      const view = this.#views.get(message.id) ?? this.#newView();
      this.#views.set(message.id, view);
      const pointed = state.step.chat === this.side && state.step.message === message.id;
      view.update(message, state, pointed ? state.step.label : undefined);
    }
  }

  #newView() {
    const view = new MessageView({
      tap: (message, button) =>
        this.act({ do: "tap", chat: this.side, message: message.id, data: button.callback_data }),
      link: (url) => this.act({ do: "open", url }),
      app: (message) => this.act({ do: "launch", message: message.id, dark: darkTheme.matches }),
      command: (text, message) => this.#send(message.sender === "bot" ? this.#addressed(text) : text),
      picture: this.enlarge,
    });
    this.#part("ol").append(view.node);
    return view;
  }

  /**
   * In a group, an app adds the bot's name to a command that the bot offered.
   * @param {string} command
   */
  #addressed(command) {
    return this.side === "group" && !command.includes("@") ? `${command}@${this.#state?.bot.username}` : command;
  }

  /** @param {string} text */
  #send(text) {
    this.#following = true;
    this.#setMenu(null);
    this.act({ do: "send", chat: this.side, text });
  }

  #followNewMessages() {
    const { history } = this;
    let top = 0;
    history.onscroll = () => {
      // Only the reader scrolls up. A chat that has grown since the last scroll is still being followed.
      if (history.scrollHeight - history.clientHeight - history.scrollTop < NEAR_FOOT_PX) this.#following = true;
      else if (history.scrollTop < top) this.#following = false;
      top = history.scrollTop;
      this.#part(".newest").hidden = this.#following;
    };
    this.#part(".newest").onclick = () => {
      this.reveal();
      this.focus();
    };
    new ResizeObserver(() => this.#keepAtFoot()).observe(history);
  }

  #keepAtFoot() {
    if (this.#following) this.history.scrollTop = this.history.scrollHeight;
    this.#part(".newest").hidden = this.#following;
  }

  #wireComposer() {
    this.#part("form").onsubmit = (event) => {
      event.preventDefault();
      if (this.input.value.trim()) this.#send(this.input.value.trim());
      this.input.value = "";
    };
    this.input.oninput = () => this.#setMenu(this.input.value.startsWith("/") ? this.input.value.slice(1) : null);
    this.#part(".commands").onclick = () => {
      this.#setMenu(this.menu.hidden ? "" : null);
      this.menu.querySelector("button")?.focus();
    };
    this.history.onclick = () => this.#setMenu(null);
    this.node.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.menu.hidden) return;
      this.#setMenu(null);
      this.input.focus();
    });
  }

  /**
   * Offers the commands that start with these letters. With null, closes the menu.
   * @param {string | null} letters
   */
  #setMenu(letters) {
    this.#menuLetters = letters;
    const all = Object.entries(this.#state?.[this.side].menu ?? {});
    const commands = letters === null ? [] : all.filter(([name]) => name.startsWith(letters));
    /** @type {(node: HTMLButtonElement, command: [string, string]) => void} */
    const draw = (node, [name, description]) => {
      node.replaceChildren(element("b", "", `/${name}`), " ", description);
      node.onclick = () => {
        this.input.value = "";
        this.#send(this.#addressed(`/${name}`));
        this.#part(".commands").focus();
      };
    };
    fill(this.menu, commands, () => element("button"), draw);
    this.menu.hidden = !commands.length;
    this.#part(".commands").setAttribute("aria-expanded", String(!this.menu.hidden));
  }

  #wireAlert() {
    const close = () => {
      this.#setAlert(false);
      if (this.opener instanceof HTMLElement && this.opener.isConnected) this.opener.focus();
      else this.focus();
    };
    this.#part(".alert button").onclick = close;
    this.#part(".alert").addEventListener("keydown", (event) => {
      if (event.key === "Escape") close();
    });
  }

  /** @param {boolean} open */
  #setAlert(open) {
    const alert = this.#part(".alert");
    alert.hidden = !open;
    for (const part of findAll(this.node, ":scope > *")) part.inert = open && part !== alert;
  }
}
