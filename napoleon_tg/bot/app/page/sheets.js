// The sheets of paper that the tools lay over the table: So far, Score, Talk, the player's tables and the menu.

import { bidChip, face } from "./cards.js";
import { $, DOUBLE_TAP_MS, aria, make, mark, move, redraw } from "./dom.js";
import { act, switchTo } from "./line.js";
import { offered, standings } from "./result.js";
import { speakUp } from "./seats.js";
import { onBack, showBack } from "./telegram.js";
import { trickChips } from "./trick.js";
import { say } from "./words.js";

/** @import { Part } from "./dom.js" */
/** @import { Table, View } from "./wire.js" */
/** @typedef {"so_far" | "score" | "talk" | "tables" | "menu"} Sheet */

const REACTIONS = ["👏", "😅", "😮", "🤔", "🙏"];

/** @type {Sheet | null} */
let open = null;
/** @type {Element | null} */
let opener = null;
/** @type {View} */
let view;

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  opener = document.activeElement;
  show(sheet);
  drawSheet(view);
  move($("#sheet"), { opacity: [0, 1], transform: ["translateY(30px)", "none"] }, { duration: 200 });
  $("#sheet").focus();
}

export function closeSheet() {
  if (!open) return;
  show(null);
  if (opener instanceof HTMLElement) opener.focus();
}

/** The second tap of a double tap must not play the card that lay under the sheet. */
function closeByTap() {
  closeSheet();
  mark($("#game"), { shielded: true });
  setTimeout(() => mark($("#game"), { shielded: false }), DOUBLE_TAP_MS);
}

/** @param {Sheet | null} sheet */
function show(sheet) {
  open = sheet;
  $("#veil").hidden = !sheet;
  $("#veil").dataset.sheet = sheet ?? "";
  $("#game").toggleAttribute("inert", Boolean(sheet));
  showBack(Boolean(sheet));
}

/** @param {View} next */
export function drawSheet(next) {
  view = next;
  const { table } = view;
  if (!table) return closeSheet();
  if (!open) return;
  $("#sheet-title").textContent = say(open);
  const pause = table.buttons.find((button) => button.do === "break");
  /** @type {Record<Sheet, [unknown, () => Part[]]>} What each shows, and how it is built. */
  const sheets = {
    so_far: [[table.auction, table.tricks], () => soFar(table)],
    score: [
      [table.standings, table.seats, table.result],
      () => [make("p.aside", `${table.title} · ${table.heading}`), standings(table)],
    ],
    talk: [table.id, () => talk(table)],
    tables: [view.tabs, () => tables(table)],
    menu: [
      pause,
      () => [colours(), pause ? closing(offered(pause, "plain")) : null, make("p.aside", say("in_the_chat"))],
    ],
  };
  const [facts, build] = sheets[open];
  redraw($("#page"), [open, facts], build);
  document
    .querySelectorAll(".decks button")
    .forEach((node, index) => aria(node, { pressed: view.four_colours === (index === 1) }));
  const [heard, line] = [document.querySelector(".heard"), table.talk?.line];
  if (heard)
    redraw(heard, line, () =>
      line ? [make("bdi", `${table.seats[line.seat].name}:`), " ", make("bdi", line.text)] : [say("talk_note")],
    );
}

/** @param {HTMLElement} button */
function closing(button) {
  button.addEventListener("click", closeByTap);
  return button;
}

/** @param {Table} table */
function soFar(table) {
  const first = table.auction[0]?.seat ?? table.on_turn ?? 0;
  const words = table.seats.map((_, index) => {
    const seat = (first + index) % table.seats.length;
    const said = table.auction.filter((word) => word.seat === seat);
    return make("li", make("bdi", table.seats[seat].name), make("span.chips", ...said.map(({ bid }) => bidChip(bid))));
  });
  const tricks = table.tricks.map((trick, index) =>
    make(
      "li",
      make("small", String(index + 1)),
      make("span.chips", ...trickChips(table, trick)),
      make("bdi", table.seats[trick.winner ?? 0].name),
    ),
  );
  return [
    make("h3", say("auction")),
    make("ul.record", ...words),
    tricks.length > 0 && make("h3", say("tricks_title"), " ", make("small", say("winner_leads"))),
    tricks.length > 0 && make("ol.record", ...tricks),
  ];
}

/** @param {Table} table */
function talk(table) {
  const input = Object.assign(document.createElement("input"), {
    maxLength: table.talk?.longest,
    enterKeyHint: "send",
  });
  aria(input, { label: say("talk") });
  /** @param {string} text */
  const send = async (text) => {
    const answer = text.trim() ? await act("say", text) : null;
    // The bot says something only if it has not passed the line on, which then stays to be sent again.
    if (!answer || answer.say) return;
    input.value = "";
    closeByTap();
    speakUp(table, table.me, text);
  };
  const form = make("form", input, make("button.gold", say("send")));
  form.onsubmit = (event) => {
    event.preventDefault();
    send(input.value);
  };
  const reactions = REACTIONS.map((text) => Object.assign(make("button.plain", text), { onclick: () => send(text) }));
  return [make("p.aside.heard"), form, make("div.reactions", ...reactions)];
}

/** @param {Table} table */
function tables(table) {
  return view.tabs.map((tab) => {
    const node = make(
      tab.your_turn ? "button.gold.tab" : "button.plain.tab",
      make("bdi", tab.title),
      tab.your_turn && make("small", say("your_move")),
    );
    aria(node, { current: tab.id === table.id });
    node.onclick = () => switchTo(tab.id);
    return closing(node);
  });
}

function colours() {
  const decks = ["two", "four"].map((count) => {
    const node = make(
      `button.plain.${count}-colours`,
      make("span", ...["AS", "KH", "QC", "JD"].map((card) => face(card))),
      say(`${count}_colours`),
    );
    node.onclick = () => act(`${count} colours`);
    return node;
  });
  return make("div.decks", ...decks);
}

onBack(closeSheet);
$("#close").onclick = closeByTap;
$("#veil").onclick = (event) => {
  if (event.target === $("#veil")) closeByTap();
};
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheet();
});
