// Calling the Magic Card, from a grid of the whole deck in which the General's own cards are marked.

import { RANKS, SUITS, withSuits } from "./cards.js";
import { $, aria, icon, make, mark, redraw } from "./dom.js";
import { act } from "./line.js";
import { toast } from "./notes.js";
import { say, sayCard } from "./words.js";

/** @import { Table } from "./wire.js" */

/** @type {Table} */
let table;
let chosen = "";

/** @param {string} card */
const isOwn = (card) => table.hand.some((held) => held.card === card);

/**
 * @param {Table} next
 * @param {Table | null} before
 */
export function drawCall(next, before) {
  table = next;
  $("#call").hidden = !table.calling;
  mark($("#game"), { calling: table.calling });
  if (!table.calling) return;
  redraw($("#deck"), [table.id, table.deal], () =>
    SUITS.map((suit) => make("div", ...RANKS.map((rank) => newKey(rank, suit)))),
  );
  chooseCall(before?.calling && before.deal === table.deal ? chosen : "");
}

/** @param {string} card */
export function chooseCall(card) {
  const { calling } = table;
  if (!calling) return;
  if (isOwn(card) && calling.barred) return toast(calling.own);
  chosen = card;
  for (const node of $("#deck").querySelectorAll("button")) aria(node, { pressed: node.dataset.card === card });
  const advice = !card ? say("own_cards") : isOwn(card) ? calling.own : calling.other;
  redraw($("#call .tray p"), advice, () => [!card && make("b", table.instruction), ...withSuits(advice)]);
  $("#call .confirm").toggleAttribute("disabled", !card);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function newKey(rank, suit) {
  const card = rank + suit;
  const node = make(`button.key.suit-${suit}`, rank, icon(suit, "pip"));
  node.dataset.card = card;
  node.title = isOwn(card) ? say("in_your_hand") : "";
  mark(node, { own: isOwn(card) });
  aria(node, { label: sayCard(card), disabled: isOwn(card) && Boolean(table.calling?.barred) });
  node.onclick = () => chooseCall(card);
  return node;
}

$("#call .confirm").onclick = () => act(`call ${chosen}`);
