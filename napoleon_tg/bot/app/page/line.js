// The line to the bot: one long poll brings every view, and each move is a request of its own.

import { showOffline, toast } from "./notes.js";
import { firstLanguage, launchData, onSight } from "./telegram.js";
import { say, speak } from "./words.js";

/** @import { Answer, View } from "./wire.js" */

/** The server answers a poll within 25 s, so a longer silence is a dead connection. */
const POLL_MS = 32000;
const ACT_MS = 12000;
const RETRY_MS = [300, 1000, 2000, 3000];

/** @type {{ view: (view: View) => void, shutOut: (reason: string) => void }} */
let listener;
/** @type {View | undefined} */
let view;
/** @type {string | null} */
let wanted = null;
/** @type {AbortController | undefined} */
let polling;
let connected = false;
let inSight = true;
let shutOut = false;
let owesTouch = true;
let lastActed = 0;
let clockOffset = 0;
/** @type {Set<string>} */
const underWay = new Set();

/** In seconds. A phone's own clock may be wrong. */
export const serverTime = () => performance.now() / 1000 + clockOffset;

/** @param {typeof listener} to */
export function connect(to) {
  listener = to;
  onSight((seen) => {
    if (seen === inSight) return;
    inSight = owesTouch = seen;
    poll();
    if (!seen && !shutOut) post("act", order("leave"), { keepalive: true }).catch(() => {});
  });
  addEventListener("online", poll);
  addEventListener("offline", poll);
  // These run after the tapped button's own handler, which may already have told the server that someone is here.
  for (const event of ["click", "keyup"]) addEventListener(event, touch);
  poll();
}

/** @param {string | null} table */
export function switchTo(table) {
  wanted = table;
  owesTouch = true;
  poll();
}

/**
 * Makes a move, and shows what the bot says to it. It is never sent twice: if its fate is unknown, the next view tells.
 * @param {string} what
 * @param {string} [text]
 * @returns {Promise<Answer | null>} Null if it was not taken.
 */
export async function act(what, text) {
  const quiet = what === "touch";
  if (!connected && !quiet) toast(say("not_sent"));
  const key = `${view?.table?.turn} ${what}`;
  if (!connected || underWay.has(key)) return null;
  underWay.add(key);
  lastActed = performance.now();
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), ACT_MS);
  try {
    const response = await post("act", { ...order(what), text }, { signal: request.signal });
    const answer = await response.json();
    if (answer.say && !quiet) toast(answer.say);
    if (answer.table) switchTo(answer.table);
    return response.ok ? answer : null;
  } catch {
    setConnected(false);
    poll();
    return null;
  } finally {
    clearTimeout(timer);
    underWay.delete(key);
  }
}

/** @param {Event} event */
function touch(event) {
  if (view?.table?.wants_touch && lastActed < event.timeStamp) act("touch");
}

/** @param {string} what */
function order(what) {
  return { table: view?.table?.id ?? null, turn: view?.table?.turn ?? 0, do: what };
}

/**
 * @param {string} route
 * @param {object} body
 * @param {RequestInit} options
 */
function post(route, body, options) {
  const headers = { Authorization: `tma ${launchData}`, "Content-Type": "application/json" };
  return fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/**
 * @param {boolean} now
 * @param {string} [reason] The bot's own, if it has asked the page to wait.
 */
function setConnected(now, reason) {
  connected = now;
  showOffline(!now, reason);
}

/** Ends the poll that is open, and polls afresh for as long as the page is in sight. */
async function poll() {
  polling?.abort();
  polling = undefined;
  /** @type {string | null} */
  let seen = null;
  let failures = 0;
  while (inSight && !shutOut) {
    const request = (polling = new AbortController());
    const timer = setTimeout(() => request.abort(), POLL_MS);
    let [wait, reason] = [0, ""];
    try {
      if (!view) await speak(firstLanguage);
      const response = await post("view", { table: wanted, seen }, { signal: request.signal });
      const body = response.status === 204 ? null : await response.json();
      if (body?.view) await speak(body.view.language);
      if (polling !== request) return;
      if (response.ok) {
        failures = 0;
        setConnected(true);
        if (body) seen = receive(body);
      } else if (response.status === 404 && wanted) {
        wanted = seen = null;
      } else if ([401, 403].includes(response.status)) {
        shutOut = true;
        connected = false;
        showOffline(false);
        listener.shutOut(body.say);
      } else {
        wait = 1000 * Number(response.headers.get("Retry-After"));
        reason = body?.say;
        throw new Error(`The bot answered ${response.status}`);
      }
    } catch {
      if (polling !== request) return;
      seen = null;
      setConnected(false, reason);
      wait = wait || RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    } finally {
      clearTimeout(timer);
    }
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    if (polling !== request) return;
  }
}

/** @param {{ tag: string, now: number, view: View }} reply */
function receive(reply) {
  clockOffset = reply.now - performance.now() / 1000;
  const shown = (view = reply.view);
  wanted = view.table?.id ?? null;
  // Drawing stays outside the poll's `try`, where a fault in it would pass for a lost connection.
  queueMicrotask(() => listener.view(shown));
  if (owesTouch && wanted) {
    owesTouch = false;
    act("touch");
  }
  return reply.tag;
}
