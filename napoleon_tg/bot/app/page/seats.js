// The players around the table: who they are, what they have said and taken, and whose clock is running.

import { bidChip } from "./cards.js";
import { $, aria, icon, make, mark, move, redraw, shape } from "./dom.js";
import { serverTime } from "./line.js";
import { narrate } from "./notes.js";
import { say, sayBid, sayTricks } from "./words.js";

/** @import { Seat, Table } from "./wire.js" */

/** Play runs anticlockwise, so the next player sits on the right. */
const PLACES = { 4: ["bottom", "right", "top", "left"], 5: ["bottom", "right", "top-right", "top-left", "left"] };
const SPEECH_MS = 7000;

/** @type {HTMLElement[]} */
let nodes = [];
/** @type {Table["clock"]} */
let clock = null;

/**
 * @param {Table} table
 * @param {number} seat
 */
export function placeOf(table, seat) {
  const players = /** @type {4 | 5} */ (table.seats.length);
  return PLACES[players][(seat - table.me + players) % players];
}

/** @param {number} seat */
export const portraitOf = (seat) => nodes[seat].children[0];

/**
 * @param {string} name
 * @param {number} seat
 */
export function avatar(name, seat) {
  const node = make(`span.avatar.tint-${seat}`, (name.match(/[\p{L}\p{N}]/u)?.[0] ?? [...name][0] ?? "").toUpperCase());
  aria(node, { hidden: true });
  return node;
}

/** @param {Seat["role"]} role */
export function roleBadge(role) {
  if (!role || role === "defender") return null;
  const node = make("span.badge", role === "secretary" ? icon("spark", "spark") : icon("hat", "hat"));
  node.setAttribute("role", "img");
  aria(node, { label: say(role) });
  return node;
}

/** @param {Table} table */
export function layOutSeats(table) {
  redraw($("#seats"), [table.id, table.me, table.seats.length], () => {
    nodes = table.seats.map((_, seat) => {
      const kind = `${seat === table.me ? "div" : "li"}.seat.${placeOf(table, seat)}`;
      return make(
        kind,
        make("div.portrait"),
        make("bdi.name"),
        make("span.unseen"),
        make("div.said"),
        make("bdi.speech"),
      );
    });
    $("#me").replaceChildren(nodes[table.me]);
    return [...nodes.slice(table.me + 1), ...nodes.slice(0, table.me)];
  });
}

/**
 * @param {Table} table
 * @param {Table | null} before
 * @param {number} swept How many tricks have gone to their winners on the screen.
 */
export function drawSeats(table, before, swept) {
  table.seats.forEach((player, seat) => {
    const [portrait, name, about, said] = nodes[seat].children;
    const taken = table.magic ? table.tricks.slice(0, swept).filter((trick) => trick.winner === seat).length : null;
    const word = table.phase === "auction" || table.phase === "passed_out" ? player.said : null;
    mark(nodes[seat], { "on-turn": table.on_turn === seat, away: player.away, highest: table.highest?.seat === seat });
    redraw(portrait, [player.name, player.role, player.away, taken], () => [
      avatar(player.name, seat),
      shape(
        "svg",
        { class: "ring", viewBox: "0 0 40 40", "aria-hidden": "true" },
        shape("circle", { cx: "20", cy: "20", r: "18.5", pathLength: "1" }),
      ),
      roleBadge(player.role),
      player.away && unspoken(make("span.asleep", "💤")),
      taken !== null && unspoken(make(taken ? "span.taken" : "span.taken.none", String(taken))),
    ]);
    redraw(name, player.name, () => [player.name]);
    const facts = [player.computer && say("computer"), player.away && say("away"), taken !== null && sayTricks(taken)];
    redraw(about, facts, () => [facts.filter(Boolean).join(", ")]);
    redraw(said, word, () => [word && bidChip(word)]);
  });
  clock = table.clock;
  drawClock();
  if (before && before !== table) announce(table, before);
}

/** @param {HTMLElement} node */
function unspoken(node) {
  aria(node, { hidden: true });
  return node;
}

/**
 * @param {Table} table
 * @param {Table} before
 */
function announce(table, before) {
  for (const { seat, bid } of table.auction.slice(before.deal === table.deal ? before.auction.length : 0)) {
    narrate(`${table.seats[seat].name}: ${sayBid(bid)}`);
    const chip = nodes[seat].querySelector(".chip");
    if (chip) move(chip, { transform: ["scale(.3)", "scale(1.15)", "none"] }, { duration: 300 });
  }
  const line = table.talk?.line;
  if (line && JSON.stringify(line) !== JSON.stringify(before.talk?.line)) speakUp(table, line.seat, line.text);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string} text
 */
export function speakUp(table, seat, text) {
  const words = document.createTextNode(text);
  nodes[seat].children[4].replaceChildren(words);
  setTimeout(() => words.remove(), SPEECH_MS);
  narrate(`${table.seats[seat].name}: ${text}`);
}

/** The ring of whoever is on turn, and the bar that runs down to the next deal. */
export function drawClock() {
  const left = clock ? Math.min(1, Math.max(0, (clock.ends - serverTime()) / clock.seconds)) : 1;
  for (const node of document.querySelectorAll(".ring, .countdown")) {
    /** @type {HTMLElement} */ (node).style.setProperty("--left", left.toFixed(2));
  }
  mark($("#game"), { hurry: clock?.last });
}

setInterval(drawClock, 500);
