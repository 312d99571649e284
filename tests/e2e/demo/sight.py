"""What the private chat's newest prompt shows without scrolling, line by line and button by button."""

import asyncio
from typing import NamedTuple

from tests.support.waiting import TIMEOUT

_LOOK = """async ([sign, end, before]) => {
  const chat = document.querySelector("#private .history");
  const texts = () => [...chat.querySelectorAll(".theirs .text")];
  const isOver = () => texts().some((text) => text.textContent.includes(end));
  const prompt = () => texts().findLast((text) => text.textContent.startsWith(sign));
  while (!isOver() && [undefined, before].includes(prompt()?.textContent)) {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(chat, { subtree: true, childList: true });
    });
  }
  if (isOver()) return null;

  const frame = chat.getBoundingClientRect();
  const isSeen = (box) =>
    box.height > 0 && box.top >= frame.top && box.bottom <= frame.bottom &&
    box.left >= frame.left && box.right <= frame.right;

  const lines = [["", true]];
  const range = new Range();
  const walker = document.createTreeWalker(prompt(), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { 0: part, index } of walker.currentNode.data.matchAll(/\\n|.+/g)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + part.length);
      const [text, seen] = lines.at(-1);
      if (part === "\\n") lines.push(["", true]);
      else lines[lines.length - 1] = [text + part, seen && isSeen(range.getBoundingClientRect())];
    }
  }
  const keys = [...prompt().closest("li").querySelectorAll(".keyboard button")].map((key) => {
    const box = key.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    return [key.textContent, isSeen(box), key.scrollWidth > key.clientWidth, key.dataset.style, middle];
  });
  return [lines, keys];
}"""


class Line(NamedTuple):
    text: str
    seen: bool


class Key(NamedTuple):
    label: str
    seen: bool
    cut: bool
    style: str
    middle: list[float]


class Sight(NamedTuple):
    lines: list[Line]
    keys: list[Key]

    @property
    def text(self):
        return "\n".join(line.text for line in self.lines)

    def lost(self, needed):
        """The lines that match this pattern but are off screen, and the buttons that are off screen or cut."""
        lines = [line.text for line in self.lines if needed.search(line.text) and not line.seen]
        return lines + [key.label for key in self.keys if key.cut or not key.seen]


async def next_prompt(page, words, before=None):
    """Waits for a prompt that reads differently from `before`. None once the match is over."""
    async with asyncio.timeout(TIMEOUT):
        found = await page.evaluate(_LOOK, [words.your_turn, words.match_over, before and before.text])
    return found and Sight([Line(*line) for line in found[0]], [Key(*key) for key in found[1]])
