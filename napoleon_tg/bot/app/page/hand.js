// The player's own cards. Each keeps its place for the whole round, so that nothing moves under a finger.

import { DECK, cardChip, face, playsOf } from "./cards.js";
import { $, aria, isSecondTap, make, mark, move, redraw, towards } from "./dom.js";
import { act } from "./line.js";
import { toast } from "./notes.js";
import { say, sayCard } from "./words.js";

/** @import { Table } from "./wire.js" */

/** @type {Table} */
let table;
/** @type {string[]} The cards picked to be put back, in the kitty exchange. */
let picked = [];
let hinted = "";

/**
 * @param {Table} next
 * @param {Table | null} before
 */
export function drawHand(next, before) {
  table = next;
  if (before?.turn !== table.turn) hinted = "";
  if (!table.exchange || before?.deal !== table.deal) picked = [];
  const plays = [...table.tricks, ...(table.trick ? [table.trick] : [])].flatMap((trick) =>
    playsOf(trick, table.seats.length),
  );
  const own = [...table.hand, ...plays.filter(({ seat }) => seat === table.me)].map(({ card }) => card);
  const places = DECK.filter((card) => own.includes(card));
  $("#hand").dataset.size = String(places.length);
  redraw($("#hand"), [places, table.magic], () => places.map(newPlace));
  for (const node of buttons()) drawCard(node);
  drawExchange();
  if (before && before.deal !== table.deal) deal();
}

/** @param {string[]} cards What a hint would play or put back. */
export function suggestCards(cards) {
  if (table.exchange) picked = cards;
  else hinted = cards[0];
  drawHand(table, table);
}

const buttons = () => [...$("#hand").querySelectorAll("button")];

/** @param {string} card */
function newPlace(card) {
  const button = make("button.card", face(card, table.magic));
  button.onclick = () => tap(card, button);
  aria(button, { label: sayCard(card) });
  const place = make("div.place", button);
  place.dataset.card = card;
  return place;
}

/** @param {HTMLButtonElement} node */
function drawCard(node) {
  const held = table.hand.find(({ card }) => card === node.parentElement?.dataset.card);
  if (!held) {
    const hadFocus = node === document.activeElement;
    const index = buttons().indexOf(node);
    node.remove();
    if (hadFocus) (buttons()[index] ?? buttons()[index - 1])?.focus();
    return;
  }
  const chosen = held.queued || picked.includes(held.card);
  const isNew = table.exchange > 0 && table.kitty.includes(held.card);
  mark(node, {
    dim: held.why,
    ready: table.acting && held.do && !held.why,
    chosen,
    hinted: held.card === hinted,
    new: isNew,
  });
  aria(node, {
    disabled: Boolean(held.why) || !(held.do || table.exchange),
    pressed: chosen || (table.exchange ? false : null),
  });
  node.title = held.why || (held.card === table.magic ? say("magic_card") : "");
}

/**
 * @param {string} card
 * @param {HTMLElement} node
 */
async function tap(card, node) {
  const held = table.hand.find((other) => other.card === card);
  if (!held || (!(table.acting && held.do) && isSecondTap(card))) return;
  if (held.why) {
    toast(held.why);
    move(node, { transform: ["none", "translateX(-4px)", "translateX(4px)", "none"] }, { duration: 220 });
  } else if (table.exchange) {
    picked = picked.includes(card)
      ? picked.filter((other) => other !== card)
      : [...picked, card].slice(-table.exchange);
    drawHand(table, table);
  } else if (held.do) {
    mark(node, { sent: true });
    await act(held.do);
    mark(node, { sent: false });
  }
}

function drawExchange() {
  $("#exchange").hidden = !table.exchange;
  const count = table.exchange;
  redraw($("#exchange p"), [picked, count], () =>
    Array.from({ length: count }, (_, index) => (picked[index] ? cardChip(picked[index]) : make("span.chip.blank"))),
  );
  $("#exchange .confirm").toggleAttribute("disabled", picked.length !== count);
}

function deal() {
  buttons().forEach((node, index) => {
    const start = `${towards(node, $("#cloth"))} scale(.4) rotate(-40deg)`;
    move(node, { transform: [start, "none"], opacity: [0, 1, 1] }, { duration: 320, delay: 25 * index });
  });
}

$("#exchange .confirm").onclick = () => act(`discard ${picked.join(" ")}`);
