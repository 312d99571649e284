"""Screens drawn by the demo's own page, on a phone 360 by 640, with no bot behind it."""

import json
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import urlsplit

from napoleon_tg.sandbox.formatting import parse

PAGE = files("napoleon_tg.demo") / "page"

_SET_UP = """async () => {
  const { MessageView } = await import("/message.js");
  for (const phone of document.querySelectorAll(".phone")) {
    phone.append(document.querySelector("#phone").content.cloneNode(true));
  }
  // Formatting a time is slow, and here any time will do.
  Date.prototype.toLocaleTimeString = () => "20:48";
  window.draw = (side, messages) => {
    document.body.dataset.side = side;
    const views = messages.map((message) => {
      const view = new MessageView({});
      view.update(message, { bot: { name: "Napoleon" }, person: 0 });
      return view.node;
    });
    document.querySelector(`#${side} ol`).replaceChildren(...views);
    return views;
  };
}"""

_MEASURE = """([side, messages]) => {
  const views = draw(side, JSON.parse(messages));
  const room = document.querySelector(`#${side} .history`).clientHeight - 4;
  return JSON.stringify(views.map((view) => {
    const keys = [...view.querySelectorAll(".keyboard button")];
    const foot = view.getBoundingClientRect().bottom;
    return [
      view.offsetHeight - room,
      keys.filter((key) => key.scrollWidth > key.clientWidth).map((key) => key.textContent),
      keys.map((key) => key.getBoundingClientRect()).map((box) => [box.left, box.right, Math.round(foot - box.top)]),
      Math.round(view.querySelector(".text").getBoundingClientRect().height / 19),
    ];
  }));
}"""


class Measure(NamedTuple):
    excess: int
    """By how many pixels the message is higher than the chat."""
    cut: list[str]
    """The labels that their buttons cut short."""
    places: list[list[float]]
    """Each button's left and right edge, and its height above the foot of the chat."""
    lines: int


class Phone:
    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser, **options):
        async def serve(route):
            name = urlsplit(route.request.url).path.strip("/") or "index.html"
            if name == "main.js":
                await route.fulfill(body="", content_type="text/javascript")
            else:
                await route.fulfill(path=str(PAGE / name))

        page = await browser.new_page(viewport={"width": 360, "height": 640}, **options)
        await page.route("**/*", serve)
        await page.goto("http://127.0.0.1/")
        await page.evaluate(_SET_UP)
        return cls(page)

    async def measure(self, screens, *, private):
        """Shows these screens as the chat's only messages, and measures each."""
        # One string crosses to the browser many times faster than a structure does.
        messages = json.dumps(list(map(_message, screens)))
        found = await self.page.evaluate(_MEASURE, ["private" if private else "group", messages])
        return [Measure(*each) for each in json.loads(found)]


def _message(said):
    text, entities = parse(said.text, "HTML", {})
    keyboard = [[{"text": key.label, "style": key.style} for key in row] for row in getattr(said, "keyboard", ())]
    entities = [{"type": entity.type, "offset": entity.offset, "length": entity.length} for entity in entities]
    return {"sender": "bot", "date": 0, "text": text, "entities": entities, "keyboard": keyboard}
