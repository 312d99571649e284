// A Mini App, opened over a chat in a frame, as Telegram's web apps do it.

import { element, find, findAll } from "./dom.js";

export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

export class MiniApp {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  /**
   * @param {HTMLElement} phone
   * @param {() => void} closed Called when the visitor closes it.
   */
  constructor(phone, closed) {
    this.phone = phone;
    this.node = find(phone, ".mini-app", HTMLElement);
    find(this.node, "button", HTMLButtonElement).onclick = () => {
      this.close();
      closed();
    };
    addEventListener("message", (event) => {
      if (event.source !== this.#frame?.contentWindow) return;
      const { eventType, eventData } = JSON.parse(event.data);
      if (eventType === "web_app_set_header_color") this.node.style.backgroundColor = eventData.color;
    });
    darkTheme.addEventListener("change", () => {
      const eventData = { theme_params: { bg_color: darkTheme.matches ? "#17212b" : "#ffffff" } };
      this.#frame?.contentWindow?.postMessage(JSON.stringify({ eventType: "theme_changed", eventData }), "*");
    });
  }

  get isOpen() {
    return this.#frame !== undefined;
  }

  /** @param {string} address */
  open(address) {
    this.close();
    this.#frame = this.node.appendChild(Object.assign(element("iframe"), { src: address, title: "Napoleon" }));
    this.#cover(true);
    this.#frame.focus();
  }

  close() {
    if (!this.#frame) return;
    this.#frame.remove();
    this.#frame = undefined;
    this.#cover(false);
  }

  /** @param {boolean} open */
  #cover(open) {
    this.node.hidden = !open;
    for (const part of findAll(this.phone, ":scope > *")) part.inert = open && part !== this.node;
  }
}
