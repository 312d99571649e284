// The row of tools at the foot, and the buttons that come and go.

import { suggestBid } from "./bidding.js";
import { chooseCall } from "./call.js";
import { $, aria, icon, make, mark, redraw } from "./dom.js";
import { suggestCards } from "./hand.js";
import { act } from "./line.js";
import { offered } from "./result.js";
import { openSheet } from "./sheets.js";
import { say } from "./words.js";

/** @import { Button, Table, View } from "./wire.js" */

/** @type {[name: string, drawing: string, use: () => void][]} */
const TOOLS = [
  ["so_far", "so-far", () => openSheet("so_far")],
  ["score", "score", () => openSheet("score")],
  ["hint", "hint", hint],
  ["talk", "talk", () => openSheet("talk")],
  ["tables", "tables", () => openSheet("tables")],
  ["menu", "more", () => openSheet("menu")],
];

/** @type {Table} */
let shown;

/**
 * @param {View} view
 * @param {Table} table
 */
export function drawTools(view, table) {
  shown = table;
  redraw($("#tools"), null, () =>
    TOOLS.map(([name, drawing, use]) =>
      Object.assign(make("button", icon(`tool-${drawing}`), make("bdi", say(name))), { id: name, onclick: use }),
    ),
  );
  /** @param {...string} wanted */
  const among = (...wanted) => table.buttons.filter((button) => wanted.includes(button.do));
  $("#hint").toggleAttribute("disabled", !among("hint").length);
  $("#talk").hidden = !table.talk;
  mark($("#talk"), { news: table.talk?.line });

  const others = view.tabs.filter((tab) => tab.id !== table.id);
  const waiting = others.find((tab) => tab.your_turn);
  $("#tables").hidden = !others.length;
  mark($("#tables"), { waiting });
  redraw($("#tables bdi"), waiting?.title, () => [waiting?.title ?? say("tables")]);

  // Neither place has had a move in it a moment before, so the second tap of a double tap does nothing.
  const [middle, aside] = [among("resume", "passes", "no passes"), among("back", "finish").slice(0, 1)];
  redraw($("#middle"), middle, () => middle.map((button) => (button.do === "resume" ? offered(button) : toggle(button))));
  redraw($("#aside"), aside, () => aside.map((button) => offered(button)));
}

/** @param {Button} button */
function toggle(button) {
  const node = offered(button, button.on ? "gold" : "plain");
  aria(node, { pressed: button.on });
  return node;
}

/** Shows the bot's reason, and makes its move ready. The player still makes it. */
async function hint() {
  const { id, turn } = shown;
  aria($("#hint"), { busy: true });
  const move = (await act("hint"))?.move;
  aria($("#hint"), { busy: null });
  if (!move || shown.id !== id || shown.turn !== turn) return;
  const [verb, ...rest] = move.split(" ");
  if (verb === "call") chooseCall(rest[0]);
  else if (verb === "bid" || verb === "pass") suggestBid(rest[0] ?? verb);
  else suggestCards(rest);
}
