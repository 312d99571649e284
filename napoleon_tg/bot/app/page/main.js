// Draws each view that the bot sends. The page decides no rule: it shows what it is told, and says what was tapped.

import { drawBidding } from "./bidding.js";
import { drawCall } from "./call.js";
import { bidChip, cardChip, face, withSuits } from "./cards.js";
import { $, icon, make, mark, redraw } from "./dom.js";
import { drawHand } from "./hand.js";
import { connect } from "./line.js";
import { clearToast, toast } from "./notes.js";
import { drawResult, offered } from "./result.js";
import { drawSeats, layOutSeats } from "./seats.js";
import { closeSheet, drawSheet } from "./sheets.js";
import { buzzForHurry, buzzForTurn, settleIn } from "./telegram.js";
import { drawTools } from "./tools.js";
import { drawTrick } from "./trick.js";
import { say } from "./words.js";

/** @import { Button, Table, View } from "./wire.js" */

/** @type {View | undefined} */
let shown;

/** @param {View} view */
function draw(view) {
  const { table } = view;
  const earlier = shown;
  const before = earlier?.table && earlier.table.id === table?.id ? earlier.table : null;
  shown = view;
  mark(document.body, { "four-colours": view.four_colours });
  drawSheet(view);
  if (!table) return drawNotice(view.notice, view.offers);

  $("#notice").hidden = true;
  $("#game").hidden = false;
  Object.assign($("#game").dataset, { phase: table.phase, players: table.seats.length });
  mark($("#game"), { acting: table.acting, paused: table.paused });
  drawHand(table, before);
  layOutSeats(table);
  const swept = drawTrick(table, before, () => shown && draw(shown));
  drawSeats(table, before, swept);
  drawHeader(table, swept);
  drawPrompt(table, swept);
  drawBidding(table, before);
  drawCall(table, before);
  drawResult(view, table, swept === table.tricks.length);
  drawTools(view, table);
  callPlayer(view, table, earlier, before);
}

/**
 * @param {string} text
 * @param {Button[]} offers
 */
function drawNotice(text, offers) {
  $("#game").hidden = true;
  $("#notice").hidden = false;
  redraw($("#notice p"), text, () => [text]);
  redraw($("#notice .offers"), offers, () => offers.map((offer) => offered(offer)));
}

/**
 * @param {Table} table
 * @param {number} swept
 */
function drawHeader(table, swept) {
  const { highest, magic, kitty } = table;
  const playing = table.phase === "tricks" || swept < table.tricks.length;
  const progress = playing
    ? [say("trick_of", { number: swept + 1, total: table.hand_size }), table.to_go]
    : [table.title];
  redraw($("#heading"), table.heading, () => [table.heading]);
  redraw($("#progress"), progress, () => [progress.filter(Boolean).join(" · ")]);
  redraw($("#contract"), [highest, magic], () => [
    highest && make("p", make("small", say("bid")), bidChip(highest.bid)),
    magic && make("p", make("small", icon("spark", "spark"), say("magic")), cardChip(magic, magic)),
  ]);
  const seen = table.phase === "tricks" ? kitty : [];
  redraw($("#kitty"), [seen, table.kitty_label], () =>
    seen.length ? [make("small", table.kitty_label), ...seen.map((card) => cardChip(card, magic))] : [],
  );
}

/**
 * @param {Table} table
 * @param {number} swept
 */
function drawPrompt(table, swept) {
  const { status, role, advice, calling, exchange } = table;
  // While a finished trick lies on the table, what to follow in the next one would make no sense.
  const taker = table.seats[table.tricks[swept]?.winner ?? -1];
  const leads = table.acting && !table.trick?.cards.length;
  const instruction = taker && !leads ? say("takes", { name: taker.name }) : table.instruction;
  const aside = calling || exchange ? "" : role || advice;
  redraw($("#status"), status, () => [status]);
  redraw($("#instruction"), instruction, () => withSuits(instruction));
  redraw($("#role"), aside, () => withSuits(aside));
}

/**
 * A haptic tap says that it is the player's turn, here or at another of their tables.
 * @param {View} view
 * @param {Table} table
 * @param {View | undefined} earlier
 * @param {Table | null} before
 */
function callPlayer(view, table, earlier, before) {
  const elsewhere = view.tabs.find(
    (tab) => tab.your_turn && tab.id !== table.id && !earlier?.tabs.some((old) => old.id === tab.id && old.your_turn),
  );
  if (elsewhere) toast(say("waits_for_you", { table: elsewhere.title }));
  const here = table.acting && !(before?.acting && before.turn === table.turn);
  if (here && !$("#veil").hidden) toast(table.status);
  if (here || elsewhere) buzzForTurn();
  else if (table.acting && table.clock?.last && !before?.clock?.last) buzzForHurry();
}

/** @param {KeyboardEvent} event The arrow keys walk along the hand, the deck and the strains. */
function walk(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const focused = document.activeElement;
  const group = focused?.closest("#hand, #deck, #strains");
  if (!step || !focused || !group) return;
  const keys = [...group.querySelectorAll("button")].filter((key) => !key.disabled);
  keys[(keys.findIndex((key) => key === focused) + step + keys.length) % keys.length].focus();
  event.preventDefault();
}

settleIn();
$("#fan").append(...["10S", "JD", "QC", "KH", "AS"].map((card) => face(card, "AS")));
addEventListener("keydown", walk);
addEventListener("pointerdown", clearToast);
connect({
  view: draw,
  shutOut(reason) {
    shown = undefined;
    closeSheet();
    drawNotice(reason, []);
  },
});
