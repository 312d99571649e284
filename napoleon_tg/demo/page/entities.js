// A message's text with its formatting. Offsets count UTF-16 units, as JavaScript's strings do.

import { element } from "./dom.js";

/** @import { Entity } from "./wire.js" */

/** @type {Partial<Record<Entity["type"], keyof HTMLElementTagNameMap>>} */
const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "button",
  bot_command: "button",
  text_link: "button",
  spoiler: "button",
};

/**
 * `on.command(text)` and `on.link(url)` are called when the reader taps one.
 * @param {string} text
 * @param {Entity[]} entities
 * @param {{ command: (text: string) => void, link: (url: string) => void }} on
 */
export function formatted(text, entities, on) {
  const waiting = [...entities].sort((a, b) => a.offset - b.offset || b.length - a.length);

  /**
   * @param {number} from
   * @param {number} to
   * @returns {(Node | string)[]}
   */
  function stretch(from, to) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < to) {
      const [entity] = waiting.splice(0, 1);
      const end = Math.min(entity.offset + entity.length, to);
      const node = element(TAGS[entity.type] ?? "span", entity.type, ...stretch(entity.offset, end));
      if (entity.type === "bot_command") node.onclick = () => on.command(node.textContent);
      if (entity.type === "text_link") node.onclick = () => on.link(entity.url);
      if (entity.type === "spoiler") node.onclick = () => node.classList.add("revealed");
      if (entity.type === "expandable_blockquote") node.onclick = () => node.classList.toggle("revealed");
      nodes.push(text.slice(from, entity.offset), node);
      // A block ends its own line, so the line break after it takes no room.
      const isBlock = ["pre", "blockquote", "expandable_blockquote"].includes(entity.type);
      from = isBlock && end < to && text[end] === "\n" ? end + 1 : end;
      if (from > end) node.append("\n");
    }
    return [...nodes, text.slice(from, to)];
  }

  return stretch(0, text.length);
}
