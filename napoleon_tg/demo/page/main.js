// The page around the phones: who is playing, what to tap next, and the line to the server.

import { element, fill, find, initial, setText } from "./dom.js";
import { Phone } from "./phone.js";
import { browserLanguage, say, speak, words } from "./words.js";

/** @import { Action, Language, Outcome, Side, Snapshot } from "./wire.js" */
/** @import { Values } from "./words.js" */

/** @typedef {"group" | number} ChatKey The group, or the private chat of the person with this index. */

/**
 * What this tab keeps through a reload.
 * @typedef {object} Tab
 * @property {string | null} party
 * @property {number} person
 * @property {Side} side
 * @property {Partial<Record<ChatKey, number>>} read The newest message seen in each chat.
 */

const RETRY_MS = 1500;
/** @type {Side[]} */
const SIDES = ["group", "private"];
/** @param {string} selector */
const $ = (selector) => find(document, selector, HTMLElement);
/** @param {Side} side */
const sideButton = (side) => $(`#sides [data-side=${side}]`);
const viewer = find(document, "#viewer", HTMLDialogElement);
const onePhone = matchMedia("(max-width: 759px)");

/** @type {Tab} */
const tab = { party: null, person: 0, side: "group", read: {}, ...recall() };
/** @type {Snapshot | undefined} */
let state;
/** @type {WebSocket | undefined} */
let socket;

const phones = { group: newPhone("group"), private: newPhone("private") };

/** @param {Side} side */
function newPhone(side) {
  return new Phone(side, (action) => act(action, side), enlarge, () => show(side));
}

/** @returns {Tab | null} */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("tab") ?? "null");
  } catch {
    return null;
  }
}

function remember() {
  try {
    sessionStorage.setItem("tab", JSON.stringify(tab));
  } catch {
    // With storage blocked, a reload goes back to the first person.
  }
}

/**
 * The server's answer, or null if it has stopped.
 * @param {Action} action
 * @returns {Promise<Outcome | null>}
 */
async function post(action) {
  try {
    const response = await fetch("/act", { method: "POST", body: JSON.stringify({ person: tab.person, ...action }) });
    return response.ok ? await response.json() : { trouble: "refused" };
  } catch {
    return null;
  }
}

/**
 * @param {Action} action
 * @param {Side} side
 */
async function act(action, side) {
  const { person } = tab;
  const outcome = await post(action);
  if (!outcome || person !== tab.person) return;
  const text = outcome.trouble ? words()[outcome.trouble] : outcome.text;
  if (outcome.alert && text) phones[side].alert(text);
  else if (text) phones[side].toast(text);
  if (outcome.app) {
    phones.private.app.open(outcome.app);
    show("private");
  }
  if (outcome.show) {
    show(outcome.show);
    phones[outcome.show].reveal(outcome.message);
    phones[outcome.show].focus();
  }
}

function connect() {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  const opened = (socket = new WebSocket(`ws://${location.host}/watch/${tab.person}`));
  opened.onopen = () => post({ do: "arrive", language: browserLanguage });
  opened.onmessage = (event) => receive(JSON.parse(event.data));
  opened.onclose = () => {
    advise(words().offline);
    setTimeout(() => socket === opened && connect(), RETRY_MS);
  };
}

/** @param {Snapshot} next */
function receive(next) {
  const before = state?.person === next.person ? state.step.name : null;
  state = next;
  if (tab.party !== state.party) Object.assign(tab, { party: state.party, side: "group", read: {} });
  const { language } = state.people[state.person];
  if (language !== document.documentElement.lang) speak(language);
  // With room for one phone, the visitor is taken to their cards when they are dealt, and to Start.
  if (before === "deal" && ["move", "wait", "switch", "watch", "nextDeal"].includes(state.step.name)) tab.side = "private";
  if (before !== "pressStart" && state.step.name === "pressStart") tab.side = "private";
  for (const phone of Object.values(phones)) phone.update(state);
  drawFrame(state);
}

/** @param {Side} side */
function show(side) {
  tab.side = side;
  if (state) drawFrame(state);
}

/** @param {number} person */
function playAs(person) {
  tab.person = person;
  if (state?.people[person].awaited) tab.side = "private";
  connect();
}

/** @param {Snapshot} state */
function drawFrame(state) {
  document.body.dataset.side = tab.side;
  for (const side of onePhone.matches ? [tab.side] : SIDES) {
    tab.read[side === "group" ? side : state.person] = state[side].messages.at(-1)?.id ?? 0;
  }
  remember();
  fill($("#people"), state.people, newPerson, (node, _, index) => drawPerson(state, node, index));
  for (const side of SIDES) drawSide(state, side);
  const { step } = state;
  const name = state.people[state.person].name;
  const other = step.person === undefined ? undefined : state.people[step.person].name;
  // While someone plays at the drawn table their panel stands still, so it tells nothing about their turn.
  const awaited = state.people.find((person, index) => person.awaited && index !== state.person);
  if (phones.private.app.isOpen) advise(awaited ? words().steps.switch : words().inApp, { name, other: awaited?.name });
  else advise(words().steps[step.name], { name, label: step.label, other });
  $("#fill").hidden = !state.canFill;
  $("#fill").classList.toggle("pointed", step.name === "fill");
}

/**
 * @param {Snapshot} state
 * @param {ChatKey} chat
 */
function unread(state, chat) {
  const ids = chat === "group" ? state.group.messages.map(({ id }) => id) : state.people[chat].received;
  return ids.filter((id) => id > (tab.read[chat] ?? 0)).length;
}

/** @param {number} index */
function newPerson(index) {
  const parts = [element("span", "avatar"), element("bdi", "name"), element("em", "awaited"), element("i", "badge")];
  const node = element("button", "", ...parts);
  node.dataset.who = String(index);
  node.onclick = () => playAs(index);
  return node;
}

/**
 * @param {Snapshot} state
 * @param {HTMLElement} node
 * @param {number} index
 */
function drawPerson(state, node, index) {
  const person = state.people[index];
  const count = unread(state, index);
  const texts = [initial(person.name), person.name, person.awaited ? words().awaited : "", String(count || "")];
  texts.forEach((text, part) => setText(node.children[part], text));
  const notes = [texts[2], count && say(words().unread, { count })];
  node.setAttribute("aria-label", [person.name, ...notes].filter(Boolean).join(", "));
  node.setAttribute("aria-pressed", String(index === state.person));
  node.classList.toggle("pointed", index === state.step.person);
}

/**
 * @param {Snapshot} state
 * @param {Side} side
 */
function drawSide(state, side) {
  const node = sideButton(side);
  node.setAttribute("aria-pressed", String(side === tab.side));
  node.classList.toggle("pointed", side === state.step.chat && side !== tab.side && !state.canFill);
  setText(find(node, ".badge", HTMLElement), String(unread(state, side === "group" ? side : state.person) || ""));
}

/**
 * Stars mark bold in the page's own words. Names are filled in afterwards, so theirs mean nothing.
 * @param {string} template
 * @param {Values} [values]
 */
function advise(template, values) {
  const parts = template.split("*").map((part, index) => element(index % 2 ? "b" : "span", "", say(part, values)));
  const text = parts.map((part) => part.textContent).join("");
  if (text !== $("#advice").textContent) $("#advice").replaceChildren(...parts);
}

/** @param {string} url */
function enlarge(url) {
  find(viewer, "img", HTMLImageElement).src = url;
  viewer.showModal();
}

function wireProfile() {
  const dialog = find(document, "#profile", HTMLDialogElement);
  const name = find(dialog, "[name=name]", HTMLInputElement);
  const language = find(dialog, "[name=language]", HTMLSelectElement);
  const cancel = find(dialog, "[name=cancel]", HTMLButtonElement);
  $("#edit").onclick = () => {
    if (!state) return;
    ({ name: name.value, language: language.value } = state.people[state.person]);
    dialog.showModal();
  };
  cancel.onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    act({ do: "profile", name: name.value, language: /** @type {Language} */ (language.value) }, tab.side);
  };
}

for (const side of SIDES) sideButton(side).onclick = () => show(side);
$("#fill").onclick = () => {
  show("group");
  act({ do: "fill" }, "group");
};
viewer.onclick = () => viewer.close();
onePhone.onchange = () => show(tab.side);
wireProfile();
speak(browserLanguage);
connect();
