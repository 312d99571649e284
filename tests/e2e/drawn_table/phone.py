"""A phone in Chromium that plays Telegram's part around the page, and a player who knows only what the page shows."""

import asyncio
import json
import random
import re
from pathlib import Path

from playwright.async_api import expect

from napoleon_tg.bot.app.files import TELEGRAM
from napoleon_tg.sandbox.mini_apps import SCRIPT
from tests.support.fixtures.browser import lacking
from tests.support.players import ENGLISH, ITALIAN
from tests.support.waiting import TIMEOUT

SMALL, UNDER_A_HEADER, DESKTOP, ON_ITS_SIDE = (320, 568), (320, 495), (384, 694), (568, 320)
THEMES = {"light": {"bg_color": "#ffffff"}, "dark": {"bg_color": "#17212b"}}
WEB_APP = "https://web.telegram.org/k/"

_SUITS = dict(
    zip(("spades", "clubs", "diamonds", "hearts", "picche", "fiori", "quadri", "cuori"), "♠♣♦♥" * 2, strict=True)
)
_RANKS = dict(zip(("ace", "king", "queen", "jack", "asso", "re", "donna", "fante"), "AKQJ" * 2, strict=True))
_AS_A_PHONE = """window.told = [];
window.TelegramWebviewProxy = { postEvent: (name, data) => told.push([name, JSON.parse(data || "{}")]) };"""
_AS_THE_WEB_APP = """<body style="margin: 0"><script>window.told = [];
addEventListener("message", ({ data }) => told.push([JSON.parse(data).eventType, JSON.parse(data).eventData]));</script>
<iframe style="display: block; border: 0; width: 100vw; height: 100vh" src="ADDRESS"
  sandbox="allow-scripts allow-same-origin allow-popups allow-forms allow-modals"></iframe>"""
_NEXT_TURN = """async ([yourTurn, over, before]) => {
  const look = () => {
    if (document.querySelector("#result:not([hidden]) h2")?.textContent.includes(over)) return "over";
    if (document.querySelector("body:not(.offline) #status")?.textContent !== yourTurn) return;
    const labels = (selector) => [...document.querySelectorAll(selector)].map((node) => node.ariaLabel);
    const seen = {
      step: ["bidding", "call", "exchange", "hand"].find((id) => !document.getElementById(id).hidden),
      hand: labels("#hand button"),
      legal: labels("#hand [aria-disabled=false]"),
      bid: labels("#contract .chip")[0] ?? null,
    };
    if (JSON.stringify(seen) !== JSON.stringify(before)) return seen;
  };
  while (!look()) {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(document.body, { subtree: true, childList: true });
    });
  }
  return look();
}"""


def from_npm(file):
    path = Path(__file__).parents[3] / ".ci" / "node_modules" / file
    if not path.exists():
        lacking(f"There is no {file}: run 'npm ci' in .ci/.")
    return path


def face_of(name):
    """`Q♥` for "queen of hearts"."""
    rank, _, suit = name.split()
    return _RANKS.get(rank, rank) + _SUITS[suit]


class Phone:
    """`app` is the frame that holds the page."""

    def __init__(self, page, theme, script, framed):
        self.page, self.app, self.theme, self.faults = page, page.main_frame, theme, []
        self._script, self._framed, self._address = script, framed, None

    @classmethod
    async def switch_on(cls, browser, size=SMALL, theme="light", *, script=SCRIPT, framed=False, motion="reduce"):
        page = await browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion=motion)
        phone = cls(page, theme, script, framed)
        page.set_default_timeout(TIMEOUT * 1000)
        page.on("pageerror", lambda error: phone.faults.append(error.stack))
        page.on("console", phone._logged)
        await page.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), phone._stand_in)
        if framed:
            await page.context.grant_permissions(["local-network-access"])  # The frame is on loopback.
        else:
            await page.add_init_script(_AS_A_PHONE)
        return phone

    async def open(self, address):
        self._address = address
        await self.page.goto(WEB_APP if self._framed else address)
        self.app = self.page.frames[-1]
        return self

    async def open_from(self, player, **options):
        """Taps the app's button on this player's panel."""
        panel = await player.chat.expect(button="App", timeout=TIMEOUT)
        await self.open(player.person.open_app(panel, theme=THEMES[self.theme], **options))
        await expect(self.app.locator("#game")).to_be_visible()
        return self

    def button(self, name):
        return self.app.get_by_role("button", name=name, exact=True)

    async def told(self, event):
        """What the page has told Telegram under this name."""
        return [data for name, data in await self.page.evaluate("told") if name == event]

    async def tell(self, event, **data):
        """An event from Telegram to the page."""
        if self._framed:
            text = json.dumps({"eventType": event, "eventData": data})
            await self.page.evaluate("text => frames[0].postMessage(text, '*')", text)
        else:
            await self.page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])

    async def totals(self):
        rows = self.app.locator(".standings:visible tbody tr")
        await expect(rows.first).to_be_visible()
        names, totals = await rows.locator("bdi").all_text_contents(), await rows.locator(".total").all_text_contents()
        return {name: int(total.replace("−", "-")) for name, total in zip(names, totals, strict=True)}

    async def _stand_in(self, route):
        if route.request.url == TELEGRAM.script and self._script:
            await route.fulfill(path=self._script)
        elif route.request.url == WEB_APP:
            await route.fulfill(body=_AS_THE_WEB_APP.replace("ADDRESS", self._address), content_type="text/html")
        else:
            self.faults += [route.request.url] * (route.request.url != TELEGRAM.script)
            await route.abort()

    def _logged(self, line):
        # In a frame, Telegram's script adds a <style> for the web app's scroll bars. The policy blocks it, at no loss.
        expected = self._framed and line.location["url"] == TELEGRAM.script and "inline style" in line.text
        if line.type == "error" and not (expected or line.text.startswith("Failed to load resource")):
            self.faults.append(line.text)


class AppPlayer:
    """Plays in the app for one of a table's players, and tells the tally what they tapped."""

    def __init__(self, phone, player, tally=None):
        self.phone, self.player, self.tally = phone, player, tally
        self.words = ITALIAN if player.person.language_code == "it" else ENGLISH
        self.random, self.moves = random.Random(player.name), 0
        self._before = None

    async def turn(self):
        """Waits for their next turn, and returns what it shows. None once the match is over."""
        async with asyncio.timeout(TIMEOUT):
            seen = await self.phone.app.evaluate(
                _NEXT_TURN, [self.words.your_turn, self.words.match_over, self._before]
            )
        return None if seen == "over" else seen

    async def play(self, until=lambda seen: False):
        """Plays to the end of the match, or to a turn of which `until` is true, and returns that turn."""
        while (seen := await self.turn()) and not until(seen):
            await self.move(seen)
        return seen

    async def move(self, seen):
        self._before, app = seen, self.phone.app
        self.moves += 1
        if seen["step"] == "hand":
            card = self.random.choice(seen["legal"])
            self._note("card", face_of(card), [face_of(other) for other in seen["hand"] if other != card])
            return await self._tap(app.locator(f'#hand [aria-label="{card}"]'))
        if seen["step"] == "bidding" and seen["bid"]:
            return await self._tap(self.phone.button(self.words.pass_))
        if seen["step"] == "bidding":
            strain = app.locator("#strains button").nth(self.random.randrange(4))
            await self._tap(strain)
            number = (await app.locator("#number output").text_content()).split()[0]
            self._note("bid", number + _SUITS[await strain.get_attribute("aria-label")])
        elif seen["step"] == "call":
            key = app.locator("#deck [aria-disabled=false]").nth(self.random.randrange(40))
            await self._tap(key)
            self._note("call", face_of(await key.get_attribute("aria-label")))
        else:
            for card in self.random.sample(seen["legal"], await app.locator("#exchange .chip").count()):
                await self._tap(self.phone.button(card))
        self._note("confirm", "")
        return await self._tap(self.phone.button(self.words.confirm))

    async def _tap(self, button):
        """Unlike a locator's click, it never scrolls, and hits whatever lies on top."""
        box = await button.bounding_box()
        await self.phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _note(self, step, label, left=()):
        if self.tally:
            self.tally.note(self.player.name, step, f"{self.player.name} {self.moves}", label, left)
