// The page around the phones: who is playing, what to tap next, and the line to the server.

import { element, fill, initial, setText } from "./dom.js";
import { Phone } from "./phone.js";
import { browserLanguage, say, speak, words } from "./words.js";

const RETRY_MS = 1500;
const $ = (selector) => document.querySelector(selector);
const onePhone = matchMedia("(max-width: 759px)");

// What this tab keeps through a reload. `read` has the newest message seen in each chat.
const tab = { party: null, person: 0, side: "group", read: {}, ...recall() };
let state;
let socket;

const phones = Object.fromEntries(
  ["group", "private"].map((side) => [side, new Phone(side, (action) => act(action, side), enlarge)]),
);

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("tab"));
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

/** The server's answer, or null if it has stopped. */
async function post(action) {
  try {
    const response = await fetch("/act", { method: "POST", body: JSON.stringify({ person: tab.person, ...action }) });
    return response.ok ? await response.json() : { trouble: "refused" };
  } catch {
    return null;
  }
}

async function act(action, side) {
  const { person } = tab;
  const outcome = await post(action);
  if (!outcome || person !== tab.person) return;
  const text = outcome.trouble ? words()[outcome.trouble] : outcome.text;
  if (outcome.alert && text) phones[side].alert(text);
  else if (text) phones[side].toast(text);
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

function receive(next) {
  const before = state?.person === next.person ? state.step.name : null;
  state = next;
  if (tab.party !== state.party) Object.assign(tab, { party: state.party, side: "group", read: {} });
  const { language } = state.people[state.person];
  if (language !== document.documentElement.lang) speak(language);
  // With room for one phone, the visitor is taken to their cards when they are dealt, and to Start.
  if (before === "deal" && ["move", "wait", "switch", "watch"].includes(state.step.name)) tab.side = "private";
  if (before !== "pressStart" && state.step.name === "pressStart") tab.side = "private";
  for (const phone of Object.values(phones)) phone.update(state);
  drawFrame();
}

function show(side) {
  tab.side = side;
  if (state) drawFrame();
}

function playAs(person) {
  tab.person = person;
  if (state.people[person].awaited) tab.side = "private";
  connect();
}

function drawFrame() {
  document.body.dataset.side = tab.side;
  for (const side of onePhone.matches ? [tab.side] : Object.keys(phones)) {
    tab.read[side === "group" ? side : state.person] = state[side].messages.at(-1)?.id ?? 0;
  }
  remember();
  fill($("#people"), state.people, newPerson, drawPerson);
  for (const button of $("#sides").children) drawSide(button, button.dataset.side);
  const { step } = state;
  const name = state.people[state.person].name;
  advise(words().steps[step.name], { name, label: step.label, other: state.people[step.person]?.name });
  $("#fill").hidden = !state.canFill;
  $("#fill").classList.toggle("pointed", step.name === "fill");
}

function unread(chat) {
  const ids = chat === "group" ? state.group.messages.map(({ id }) => id) : state.people[chat].received;
  return ids.filter((id) => id > (tab.read[chat] ?? 0)).length;
}

function newPerson(index) {
  const parts = [element("span", "avatar"), element("bdi", "name"), element("em", "awaited"), element("i", "badge")];
  const node = element("button", "", ...parts);
  node.dataset.who = index;
  node.onclick = () => playAs(index);
  return node;
}

function drawPerson(node, person, index) {
  const count = unread(index);
  const texts = [initial(person.name), person.name, person.awaited ? words().awaited : "", String(count || "")];
  texts.forEach((text, part) => setText(node.children[part], text));
  const notes = [texts[2], count && say(words().unread, { count })];
  node.setAttribute("aria-label", [person.name, ...notes].filter(Boolean).join(", "));
  node.setAttribute("aria-pressed", String(index === state.person));
  node.classList.toggle("pointed", index === state.step.person);
}

function drawSide(node, side) {
  node.setAttribute("aria-pressed", String(side === tab.side));
  node.classList.toggle("pointed", side === state.step.chat && side !== tab.side && !state.canFill);
  setText(node.querySelector(".badge"), String(unread(side === "group" ? side : state.person) || ""));
}

/** Stars mark bold in the page's own words. Names are filled in afterwards, so theirs mean nothing. */
function advise(template, values) {
  const parts = template.split("*").map((part, index) => element(index % 2 ? "b" : "span", "", say(part, values)));
  const text = parts.map((part) => part.textContent).join("");
  if (text !== $("#advice").textContent) $("#advice").replaceChildren(...parts);
}

function enlarge(url) {
  $("#viewer img").src = url;
  $("#viewer").showModal();
}

function wireProfile() {
  const dialog = $("#profile");
  const { name, language, cancel } = dialog.querySelector("form").elements;
  $("#edit").onclick = () => {
    if (!state) return;
    ({ name: name.value, language: language.value } = state.people[state.person]);
    dialog.showModal();
  };
  cancel.onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    act({ do: "profile", name: name.value, language: language.value }, tab.side);
  };
}

for (const button of $("#sides").children) button.onclick = () => show(button.dataset.side);
$("#fill").onclick = () => {
  show("group");
  act({ do: "fill" }, "group");
};
$("#viewer").onclick = () => $("#viewer").close();
onePhone.onchange = () => show(tab.side);
wireProfile();
speak(browserLanguage);
connect();
