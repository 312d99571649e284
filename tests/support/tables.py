"""A table as the people at it see it: from /new to the podium."""

import asyncio
import contextlib
import re

from napoleon_tg.screens.common.buttons import read_press

from .players import ENGLISH, Player
from .waiting import TIMEOUT

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
# A bare 0 that runs on into words is a heading's ("0 of 4 rounds"), not a total.
_SCORE_LINE = re.compile(r"(.*?)(?<![\w+-])([+-]\d+|0(?!\s*[\w/]))")
_RANK = re.compile(r"^\W*\d+[.)]\s")


def parse_score(text, names=()):
    """Totals by name. `names` are looked for first, so they may hold anything; others lose their decoration."""
    totals = {}
    for line in text.splitlines():
        known = (name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line))
        if name := max(known, key=len, default=None):
            if total := re.search(r"[+-]?\d+", line.partition(name)[2]):
                totals[name] = int(total[0])
        elif found := _SCORE_LINE.match(line):
            totals[re.sub(r"^\W+|\W+$", "", _RANK.sub("", found[1]))] = int(found[2])
    return totals


async def open_table(telegram, people=4, command="/new 1", *, group=None, computers=0, start=True, **options):
    """Open a lobby, seat everyone and start. `people` is a number or a list; `options` are a `Table`'s."""
    if isinstance(people, int):
        people = [telegram.person(name) for name in NAMES[:people]]
    table = Table(telegram, group or telegram.group("Card night", people), **options)
    await table.open(people[0], command)
    for person in people:
        await table.seat(person)
    for _ in range(computers):
        await table.add_computer()
    if start:
        await table.start()
    return table


class Table:
    """`words` are those of the group's messages, and `habits` go to every `Player`.

    With no group it is a practice match: `add` the person who sent /practice, and play.
    """

    def __init__(self, telegram, group=None, *, topic=None, words=ENGLISH, seed=0, timeout=TIMEOUT, **habits):
        self.telegram = telegram
        self.group = group
        self.topic = topic
        self.words = words
        self.timeout = timeout
        self.players = []
        self._seed = seed
        self._habits = habits
        self._first_title = group and group.title
        self._opened_after = None
        self.id = None
        """As its buttons and the store name it, once it has been opened."""

    def __getitem__(self, name):
        return next(player for player in self.players if player.name == name)

    # What can be seen.

    @property
    def chat(self):
        return self.group or self.players[0].chat

    @property
    def messages(self):
        """What the bot has posted in this table's chat and topic since the lobby was asked for."""
        return self._since(self._opened_after)

    @property
    def lobby(self):
        return self._newest(lambda message: message.find(self.words.join))

    @property
    def board(self):
        return self._newest(lambda message: message.find(self.words.peek))

    @property
    def results(self):
        return list(filter(self._is_result, self.messages))

    @property
    def podium(self):
        return self._newest(lambda message: self.words.match_over in message.text)

    @property
    def on_turn(self):
        return next((player for player in self.players if player.prompt), None)

    # Before the deal.

    async def open(self, person, command="/new"):
        self._opened_after = person.send(command, self.group, topic=self.topic)
        return await self._new_lobby()

    def add(self, person):
        """Script someone who has taken a seat in some other way."""
        seed = f"{self._seed}/{len(self.players)}"
        self.players.append(Player(person, titles=self._titles, seed=seed, **self._habits))
        return self.players[-1]

    async def seat(self, person):
        """Tap Join, and follow the start link if the bot has not met this person in private."""
        lobby = await self.wait_for(lambda: self.lobby)
        answer = await person.tap(lobby, self.words.join).answered()
        if not person.chat.started:
            link = (answer and answer.url) or next(button.url for button in lobby.buttons if button.url)
            await person.chat.expect(after=person.follow(link), timeout=self.timeout)
        return self.add(person)

    async def add_computer(self):
        return await self._press(self.words.add_computer)

    async def start(self):
        """Returns once one of the people is on turn."""
        await self._press(self.words.start)
        await self.wait_for(lambda: self.on_turn)

    async def rematch(self):
        """Tap Rematch, and return the new lobby."""
        offer = await self.wait_for(lambda: self._newest(lambda message: message.find(self.words.rematch)))
        self._opened_after = self.chat.messages[-1]
        self.players[0].person.tap(offer, self.words.rematch)
        return await self._new_lobby()

    # Play.

    async def play_until(self, condition, *, without=()):
        """Play, and return the condition's first true value. Nobody taps after that; those `without` never do."""
        reached = None

        def check():
            nonlocal reached
            reached = reached or condition()
            return reached

        active = [player for player in self.players if player not in without]
        tasks = [asyncio.create_task(self.wait_for(check))]
        tasks += [asyncio.create_task(player.play(hold=check)) for player in active]
        try:
            # A player's task ends only by failing.
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def play_to(self, step, **options):
        """Play until someone is asked for this `Player.step`, and return that player."""
        return await self.play_until(lambda: next((p for p in self.players if p.step == step), None), **options)

    async def play_round(self, **options):
        """Play until the next result, and return it."""
        before = len(self.results)
        return (await self.play_until(lambda: self.results[before:], **options))[0]

    async def play_to_end(self, **options):
        """Play the match out, and return the podium."""
        return await self.play_until(lambda: self.podium, **options)

    async def wait_for(self, condition):
        """The condition's first true value. Fails when none of the table's chats has changed for `timeout` seconds."""
        changed = asyncio.Event()
        chats = dict.fromkeys([self.chat, *(player.chat for player in self.players)])
        unwatchers = [chat.watch(lambda _: changed.set()) for chat in chats]
        clock = asyncio.get_running_loop().time
        last_change = clock()
        try:
            while not (value := condition()):
                if clock() - last_change > self.timeout:
                    screens = "\n\n".join(f"=== chat {chat.id}\n{chat.transcript(3)}" for chat in chats)
                    raise TimeoutError(f"The table has stood still for {self.timeout} s:\n{screens}")
                changed.clear()
                # The condition may be about something that no chat shows.
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(0.5):
                        await changed.wait()
                    last_change = clock()
            return value
        finally:
            for unwatch in unwatchers:
                unwatch()

    # Commands.

    def send(self, text, by=None):
        """Write in the table's chat and topic, as the first player unless `by` is another person."""
        return (by or self.players[0].person).send(text, self.group, topic=self.topic)

    async def ask(self, text, expect="", by=None):
        """Send a command, and return the bot's next new message there that contains `expect`."""
        command = self.send(text, by)
        return (await self.wait_for(lambda: [reply for reply in self._since(command) if expect in reply.text]))[0]

    async def end(self):
        """Every player who is still in the group votes to end the match, until it is over. Returns the podium."""
        for player in self.players:
            if not self.podium and self.group.member(player.person).status != "left":
                await self.ask("/end", by=player.person)
        return await self.wait_for(lambda: self.podium)

    async def score(self, by=None):
        """Send /score, and return the totals by name."""
        command = self.send(f"/score@{self.telegram.bot.username}", by)
        names = [player.name for player in self.players]

        def standings():
            for message in self._since(command):
                if not (self._is_result(message) or any(map(message.find, (self.words.peek, self.words.rematch)))):
                    totals = parse_score(message.text, names)
                    if len(totals) >= 4:
                        return totals
            return None

        return await self.wait_for(standings)

    async def _new_lobby(self):
        lobby = await self.wait_for(lambda: self.lobby)
        press = read_press(lobby.button(self.words.join).callback_data or "")
        self.id = press and press.table
        return lobby

    async def _press(self, label):
        lobby = await self.wait_for(lambda: self.lobby if self.lobby and self.lobby.find(label) else None)
        return await self.players[0].person.tap(lobby, label).answered()

    def _since(self, earlier):
        first = earlier.id if earlier and earlier.chat_id == self.chat.id else 0
        return [message for message in self.chat.bot_messages if message.id > first and message.topic == self.topic]

    def _newest(self, test):
        return next(filter(test, reversed(self.messages)), None)

    def _is_result(self, message):
        return any(words in message.text for words in self.words.results)

    def _titles(self):
        """The bot cuts and cleans odd titles, so only plain ones can tell a person's tables apart."""
        titles = {self._first_title, self.group.title} if self.group else {self.words.practice}
        return titles if all(re.fullmatch(r"[A-Za-z0-9 ]{1,16}", title) for title in titles) else ()
