// What the page says in passing: a toast, the lack of a connection, and a running commentary for screen readers.

import { withSuits } from "./cards.js";
import { $, make, mark, move, redraw } from "./dom.js";
import { say } from "./words.js";

const LINES_KEPT = 12;
let toastTimer = 0;

/** @param {string} text It stays for as long as it takes to read, or until the next tap. */
export function toast(text) {
  $("#toast").replaceChildren(...withSuits(text));
  move($("#toast"), { opacity: [0, 1], transform: ["translateY(-12px)", "none"] }, { duration: 180 });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 2500 + 70 * text.length);
}

export function clearToast() {
  $("#toast").replaceChildren();
}

/** @param {boolean} offline */
export function showOffline(offline, reason = "") {
  mark(document.body, { offline });
  // The words themselves may be what could not be fetched.
  redraw($("#offline"), [offline, reason], () => [offline && (reason || say("offline") || "📡 …")]);
}

/** @param {string} line */
export function narrate(line) {
  const log = $("#narrator");
  log.append(make("p", line));
  if (log.children.length > LINES_KEPT) log.firstChild?.remove();
}
