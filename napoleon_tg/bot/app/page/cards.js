// Our deck: a whole card, and the small chip that stands for a card, a bid or a suit in a line of text.

import { aria, icon, make, shape } from "./dom.js";
import { say, sayBid, sayCard } from "./words.js";

/** @import { Trick } from "./wire.js" */

export const SUITS = ["S", "H", "C", "D"];
export const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const SYMBOLS = "♠♥♣♦";

/**
 * A large rank over a large suit. A court card wears a crown, and the Magic Card is gold.
 * @param {string} card
 * @param {string | null} [magic]
 */
export function face(card, magic) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const ornament = card === magic ? "spark" : "KQJ".includes(rank) ? `crown-${rank}` : null;
  return shape(
    "svg",
    { class: `face suit-${suit}${card === magic ? " magic" : ""}`, viewBox: "0 0 60 84", "aria-hidden": "true" },
    shape("use", { href: `#rank-${rank}`, class: "rank", transform: "translate(9 9)" }),
    shape("use", {
      href: `#${ornament ?? suit}`,
      class: ornament ? "ornament" : "",
      transform: "translate(40 7) scale(.35)",
    }),
    shape("use", {
      href: `#${suit}`,
      transform: rank === "A" ? "translate(16 39) scale(.98)" : "translate(19 42) scale(.88)",
    }),
  );
}

/**
 * @param {string} figure
 * @param {string} strain
 * @param {string} spoken
 */
function chip(figure, strain, spoken) {
  const node = make(
    `span.chip.suit-${strain}`,
    figure,
    strain === "NT" ? make("small", say("no_trump")) : icon(strain, "pip"),
  );
  node.setAttribute("role", "img");
  aria(node, { label: spoken });
  return node;
}

/**
 * @param {string} card
 * @param {string | null} [magic]
 */
export function cardChip(card, magic) {
  const node = chip(card.slice(0, -1), card.slice(-1), sayCard(card));
  node.classList.toggle("magic", card === magic);
  return node;
}

/** @param {string} bid Or "pass". */
export function bidChip(bid) {
  return bid === "pass"
    ? make("span.chip.passed", say("pass"))
    : chip(String(parseInt(bid)), bid.replace(/\d+/, ""), sayBid(bid));
}

/**
 * The bot's text, with our own suits in place of emoji, whose black ones sink into a dark ground.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withSuits(text) {
  return text.split(/((?:\b(?:\d+|[JQKA]))?[♠♥♣♦]\ufe0f?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const bare = part.replace("\ufe0f", "");
    const [figure, suit] = [bare.slice(0, -1), SUITS[SYMBOLS.indexOf(bare.slice(-1))]];
    return chip(figure, suit, figure ? sayCard(figure + suit) : say(suit));
  });
}

/**
 * @param {Trick} trick
 * @param {number} players
 */
export function playsOf(trick, players) {
  return trick.cards.map((card, index) => ({ card, seat: (trick.leader + index) % players }));
}
