// Making a bid: a number, a strain and Confirm.

import { $, aria, icon, make, redraw } from "./dom.js";
import { act } from "./line.js";
import { say, sayTricks } from "./words.js";

/** @import { Table } from "./wire.js" */

/** From low to high. */
const STRAINS = ["S", "C", "D", "H", "NT"];

/** @type {string[]} */
let legal = [];
let number = 0;
let strain = "";

/**
 * @param {Table} table
 * @param {Table | null} before
 */
export function drawBidding(table, before) {
  $("#bidding").hidden = !table.bidding;
  if (!table.bidding) return;
  legal = table.bidding.bids;
  if (before?.bidding && before.turn === table.turn) choose(number, strain);
  else choose(Math.max(table.bidding.usual, parseInt(legal[0])), "");
}

/** @param {string} bid What a hint would say, or "pass". */
export function suggestBid(bid) {
  if (bid === "pass") choose(number, "");
  else choose(parseInt(bid), bid.replace(/\d+/, ""));
}

/**
 * @param {number} tricks
 * @param {string} wanted
 */
function choose(tricks, wanted) {
  /** @param {number} count */
  const offered = (count) => legal.some((bid) => parseInt(bid) === count);
  number = tricks;
  strain = legal.includes(number + wanted) ? wanted : "";
  redraw($("#number output"), number, () => [sayTricks(number)]);
  $("#fewer").toggleAttribute("disabled", !offered(number - 1));
  $("#more").toggleAttribute("disabled", !offered(number + 1));
  redraw($("#strains"), null, () => STRAINS.map(newStrain));
  STRAINS.forEach((each, index) => {
    const node = $("#strains").children[index];
    node.toggleAttribute("disabled", !legal.includes(number + each));
    aria(node, { pressed: each === strain });
  });
  $("#bidding .confirm").toggleAttribute("disabled", !strain);
}

/** @param {string} each */
function newStrain(each) {
  const node = make(`button.key.suit-${each}`, each === "NT" ? say("no_trump") : icon(each, "pip"));
  if (each === "NT") node.title = say(each);
  else aria(node, { label: say(each) });
  node.onclick = () => choose(number, each);
  return node;
}

$("#fewer").onclick = () => choose(number - 1, strain);
$("#more").onclick = () => choose(number + 1, strain);
$("#pass").onclick = () => act("pass");
$("#bidding .confirm").onclick = () => act(`bid ${number}${strain}`);
