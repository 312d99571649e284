// The cards on the table. They may run a moment behind the game, so that a finished trick can be read.

import { cardChip, face, playsOf } from "./cards.js";
import { $, aria, icon, make, mark, move, redraw, towards } from "./dom.js";
import { narrate } from "./notes.js";
import { placeOf, portraitOf } from "./seats.js";
import { say, sayCard } from "./words.js";

/** @import { Table, Trick } from "./wire.js" */

const READ_MS = 1200;
const SWEEP_MS = 300;
const MOMENT_MS = 1500;
/** The last trick plays itself, so two can end at once. Any earlier ones are skipped. */
const MOST_BEHIND = 2;

/** How many of this deal's tricks have left the table. */
let swept = 0;
let timer = 0;
/** @type {Map<string, HTMLElement>} */
const lying = new Map();

/**
 * @param {Table} table
 * @param {Table | null} before
 * @param {() => void} again Draws the page again, once a trick has left the table.
 * @returns {number} How many tricks have left the table.
 */
export function drawTrick(table, before, again) {
  const fresh = before?.deal !== table.deal;
  const finished = table.tricks.length;
  // A player who has put down a card in the next trick is not kept looking at the old one.
  const playedOn = table.trick && playsOf(table.trick, table.seats.length).some(({ seat }) => seat === table.me);
  const least = fresh || playedOn ? finished : finished - (table.trick ? 1 : MOST_BEHIND);
  if (fresh || swept < least) clear(least);

  const trick = table.tricks[swept] ?? table.trick;
  if (trick) lay(table, trick, !fresh);
  if (swept < finished && !timer) {
    const winner = trick.winner ?? trick.leader;
    narrate(say("takes", { name: table.seats[winner].name }));
    timer = setTimeout(() => sweep(winner, again), READ_MS + (trick.cards.includes(table.magic ?? "") ? 500 : 0));
  }
  const awaited = trick === table.trick && trick ? table.on_turn : null;
  $("#spot").className = awaited === null ? "" : `played ${placeOf(table, awaited)}`;
  drawLast(table, table.tricks[swept - 1]);
  return swept;
}

/** @param {number} count */
function clear(count) {
  clearTimeout(timer);
  timer = 0;
  swept = count;
  lying.clear();
  $("#trick").replaceChildren();
}

/**
 * @param {Table} table
 * @param {Trick} trick
 * @param {boolean} live Whether the cards are being played now, and not found on the table.
 */
function lay(table, trick, live) {
  let delay = 0;
  for (const { card, seat } of playsOf(trick, table.seats.length)) {
    const [led, winning] = [seat === trick.leader, seat === trick.winner];
    const spoken = `${table.seats[seat].name}: ${sayCard(card)}`;
    let node = lying.get(card);
    if (!node) {
      const body = make(
        "div",
        face(card, table.magic),
        led && make("span.tag.led", say("led")),
        make("span.tag.best", say("winning")),
      );
      node = make(`li.played.${placeOf(table, seat)}`, body);
      aria(body, { hidden: true });
      lying.set(card, node);
      $("#trick").append(node);
      node.append(make("span.unseen"));
      if (live) {
        const from = document.querySelector(`#hand [data-card="${card}"]`) ?? portraitOf(seat);
        const start = `${towards(body, from)} ${seat === table.me ? "" : "scale(.4) rotate(-25deg)"}`;
        move(body, { transform: [start, "none"], opacity: [0, 1, 1, 1] }, { duration: 280, delay });
        delay += 70;
        narrate(spoken);
        if (card === table.magic) celebrate(table, seat, body);
      }
    }
    mark(node, { winning });
    const notes = [spoken, led && say("led"), winning && say("winning")].filter(Boolean).join(", ");
    redraw(node.children[1], notes, () => [notes]);
  }
}

/**
 * @param {number} winner
 * @param {() => void} again
 */
function sweep(winner, again) {
  for (const node of lying.values()) {
    const body = node.children[0];
    const end = `${towards(body, portraitOf(winner))} scale(.3)`;
    move(
      body,
      { transform: ["none", end], opacity: [1, 1, 0] },
      { duration: SWEEP_MS, easing: "ease-in", fill: "forwards" },
    );
  }
  timer = setTimeout(() => {
    clear(swept + 1);
    again();
    move(portraitOf(winner), { transform: ["none", "scale(1.18)", "none"] }, { duration: 300 });
  }, SWEEP_MS);
}

/**
 * The Magic Card has been played.
 * @param {Table} table
 * @param {number} seat
 * @param {HTMLElement} card
 */
function celebrate(table, seat, card) {
  const { name, role } = table.seats[seat];
  const news = say(role === "secretary" ? "is_secretary" : "is_alone", { name });
  const banner = make(
    "p",
    make("b", icon("spark", "spark"), say("magic_card"), icon("spark", "spark")),
    make("span", news),
  );
  $("#moment").replaceChildren(banner);
  move(banner, { opacity: [0, 1], transform: ["scale(.7)", "none"] }, { duration: 300 });
  setTimeout(() => banner.remove(), MOMENT_MS + READ_MS);
  narrate(`${say("magic_card")}. ${news}`);
  sparkle(card.parentElement ?? card);
}

/** @param {HTMLElement} node Sparks fly out from its middle. */
export function sparkle(node) {
  for (let index = 0; index < 16; index++) {
    const spark = node.appendChild(icon("spark", "spark flying"));
    const flight = (/** @type {number} */ far, /** @type {number} */ size) =>
      `rotate(${index * 22.5}deg) translateY(${far}px) scale(${size})`;
    const frames = {
      transform: [flight(10, 0.2), flight(index % 2 ? 80 : 125, index % 3 ? 0.8 : 1.4)],
      opacity: [0, 1, 1, 0],
    };
    move(spark, frames, { duration: 1100, delay: 200 });
    setTimeout(() => spark.remove(), MOMENT_MS);
  }
}

/**
 * @param {Table} table
 * @param {Trick | undefined} trick
 */
function drawLast(table, trick) {
  redraw($("#last"), trick ?? null, () =>
    trick ? [make("small", say("last_trick")), ...trickChips(table, trick)] : [],
  );
}

/**
 * @param {Table} table
 * @param {Trick} trick
 */
export function trickChips(table, trick) {
  return playsOf(trick, table.seats.length).map(({ card, seat }) => {
    const chip = cardChip(card, table.magic);
    mark(chip, { won: seat === trick.winner });
    return chip;
  });
}
