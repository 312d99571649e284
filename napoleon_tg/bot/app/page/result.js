// How a round and a match came out, and the standings.

import { cardChip, withSuits } from "./cards.js";
import { $, isSecondTap, make, mark, move, redraw } from "./dom.js";
import { act } from "./line.js";
import { narrate } from "./notes.js";
import { avatar, drawClock, roleBadge } from "./seats.js";
import { sparkle } from "./trick.js";
import { say } from "./words.js";

/** @import { Button, Table, View } from "./wire.js" */

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** @param {Button} offer One of the buttons that the bot words itself. */
export function offered(offer, style = "gold") {
  const node = make(`button.${style}`, offer.label);
  node.onclick = () => isSecondTap(offer.label) || act(offer.do);
  return node;
}

/**
 * @param {View} view
 * @param {Table} table
 * @param {boolean} settled Whether the last trick has left the table.
 */
export function drawResult(view, table, settled) {
  const node = $("#result");
  const shown = settled && ["finished", "passed_out", "over"].includes(table.phase);
  const arrives = shown && node.hidden;
  node.hidden = !shown;
  mark($("#game"), { ended: shown });
  if (!shown) return;
  const { result, ending, kitty } = table;
  const offers = [...view.offers, ...table.buttons.filter((button) => ["resume", "back"].includes(button.do))];
  const [title, ...lines] = ending.length ? ending : [result ? result.headline || table.heading : table.status];
  redraw(node, [result, ending, table.standings, offers, table.status, Boolean(table.clock)], () => [
    make(
      "div.paper",
      make(
        "div",
        make(
          "div.crest",
          make("h2", title),
          ...lines.map((line) => make(line.startsWith("🏆") ? "p.cheer" : "p", line)),
        ),
        result && make(result.made ? "h3.made" : "h3.failed", result.verdict),
        result && make("div.story", ...result.story.map((line) => make("p", ...withSuits(line)))),
        kitty.length > 0 && make("p.kitty", table.kitty_label, ...kitty.map((card) => cardChip(card, table.magic))),
      ),
      make(
        "div",
        standings(table),
        !ending.length &&
          make("p.next", table.clock ? say("next_deal") : table.status, table.clock && make("span.countdown")),
        offers.length > 0 &&
          make("div.offers", ...offers.map((offer) => offered(offer, offer.do === "practice" ? "plain" : "gold"))),
      ),
    ),
  ]);
  drawClock();
  if (!arrives) return;
  narrate([title, ...lines].join(" "));
  move(node, { opacity: [0, 1], transform: ["translateY(24px)", "none"] }, { duration: 320 });
  const won = ending.length
    ? table.standings.some((row) => row.mine && row.place === 1)
    : result && result.points[table.me] > 0;
  if (won) sparkle($("#result .crest"));
}

/** @param {Table} table */
export function standings(table) {
  const { result } = table;
  /** @param {number} points */
  const tone = (points) => (points > 0 ? ".made" : points < 0 ? ".failed" : "");
  const rows = table.standings.map(({ seat, name, total, place, mine, dealt }) => {
    // Someone who has left keeps their row, while their seat has passed to another.
    const player = dealt ? table.seats[seat] : null;
    const points = player && result ? result.points[seat] : null;
    const who = make("div", avatar(name, seat), make("bdi", name), roleBadge(player?.role ?? null), MEDALS[place - 1]);
    const round = points === null ? make("td") : make(`td${tone(points)}`, signed(points));
    return make(mine ? "tr.mine" : "tr", make("th", who), result && round, make("td.total", signed(total)));
  });
  const heads = make("tr", make("th", say("standings")), result && make("th", say("round")), make("th", say("total")));
  return make("table.standings", make("thead", heads), make("tbody", ...rows));
}
