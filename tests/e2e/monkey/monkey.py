"""What the people do: anything at all, and often enough the sensible thing, so that matches are played and ended."""

import random
from collections import Counter

from napoleon_tg.chat.routes import BUTTONS, COMMANDS
from napoleon_tg.sandbox.people import START_LINK
from napoleon_tg.scoreboard.order import Period
from napoleon_tg.screens.common.buttons import BUTTON_FORMAT, Verb, read_press
from tests.e2e.monkey.town import LINK, NAMES, kind_of, offers, prompt_words, version
from tests.support.players import Player
from tests.support.waiting import until

GOOD_WORDS = {
    "new": ("1", "2", "to 4", "slow 1", "lenta", "fino a 3"),
    "tally": ("1", "2 Nonna", "3 Nonna, Zio <b>", "to 5 Al, Bea, =Cy"),
    "practice": ("easy", "5 normal", "facile", "4 hard"),
    "stats": ("Ann", "@bo_x", "Dario"),
    "history": ("1", "3"),
    "addpoints": ("Ann -5", "\nName\tPoints\n1\tAnn\t12\n2\tPina\t3"),
    "players": ("add Nonna, Zio Gino", "add Pina", "retire Cleo"),
    "freeseat": ("Ann", "@bo_x"),
    "ranking": ("month", "rating"),
    "season": ("name Winter <b>", "yearly"),
    "timezone": ("Rome", "new york"),
    "night": ("tomorrow 21:00", "domani alle 22"),
    "learn": ("1", "2", "3", "4", "5"),
}
BAD_WORDS = (
    *("0", "-1", "99999999999999999999", "1.5", "²", "٣", "to", "to 0", "slow slow", ",", "a,,b", "Ann, Ann", "@"),
    *("<b>", "&amp;", "{name}", "%s", "🂡" * 40, "\u202eabc", "\u200b", "one\ntwo", "x" * 3000, "/new", "@nobody"),
)
REQUESTS = [(name, sort) for name in COMMANDS for sort in ("none", "bad", *["good"] * (name in GOOD_WORDS))]
ODD_ARGUMENTS = ("", "0", "1", "-1", "9" * 20, "yes", "x", " ", "=", "1 1", "a:b", "<b>")
BACK_FROM_READING = (Verb.GESTURE, "table")
BOOKKEEPING = (
    ("/history", (Verb.SHEET, ""), (Verb.CORRECT, "")),
    ("/addpoints Ann 2\nPina -2", (Verb.POINTS_LIST, "y")),
    ("/ranking", (Verb.RANKING, Period.SEASON), (Verb.SEASON, "")),
)
SELDOM = {
    "end",
    "leave",
    "pause",
    "freeseat",
    "forgetme",
    Verb.END,
    Verb.LEAVE_TABLE,
    Verb.PAUSE,
    Verb.FREE,
    Verb.FORGET,
}
"""At full weight these would leave no match standing."""


class Monkey:
    def __init__(self, town, seed, trail):
        self.town, self.dice, self._trail = town, random.Random(seed), trail
        self.actions = 0
        self.sent, self.tapped = Counter(), Counter()
        """By command and sort of words, and by the kind of a button that was really shown."""
        self._answered = set()
        self._taps = []
        self._left_behind = None
        self._habits = {
            self.play: 26,
            self.open_table: 2,
            self.fill_lobby: 2,
            self.enter_round: 3,
            self.keep_the_books: 4,
            self.tap_in_sight: 40,
            self.tap_from_memory: 7,
            self.tap_made_up: 3,
            self.command: 16,
            self.follow_bent_link: 1,
            self.live_a_life: 2.5,
            self.make_up: 2.5,
        }

    @property
    def verbs(self):
        return {verb for verb, _ in self.tapped} & BUTTONS.keys()

    def act(self):
        """One thing, or nothing if there is no occasion for it."""
        self.dice.choices(list(self._habits), list(self._habits.values()))[0]()

    async def wait(self, unhandled=0):
        """Until the bot has no more than so many updates left. Then the links that it has answered with are opened."""
        await until(lambda: len(self.town.telegram.updates.pending) <= unhandled)
        taps, self._taps = self._taps, [each for each in self._taps[-20:] if each[1].answer is None]
        for person, tap in taps:
            if tap.answer and tap.answer.url and self.dice.random() < 0.8:
                self.follow(person, tap.answer.url)

    # The three things that a phone can do.

    def send(self, person, text, group=None, topic=None, **details):
        self.log(person.name, "sends", ascii(text[:80]), "in", group.title if group else "private", topic or "")
        person.send(text, group, topic=topic, **details)

    def tap(self, person, message, data):
        self.log(person.name, "taps", data, "in", message.chat_id, "on", message.id)
        self._taps.append((person, tap := person.tap_data(message, data)))
        if self.dice.random() < 0.01:
            self.town.telegram.updates.repeat(tap.update)

    def follow(self, person, url):
        group = self.dice.choice([group for group in self.town.groups if person in self.town.writers(group)] or [None])
        if START_LINK.fullmatch(url) and (group or "startgroup" not in url):
            self.log(person.name, "follows", url)
            person.follow(url, group, press_start=self.dice.random() < 0.9)

    def push(self, person, message, button):
        self.tapped[kind_of(button)] += 1
        if button.url:
            self.follow(person, button.url)
        else:
            self.tap(person, message, button.callback_data)

    def log(self, *words):
        self.actions += 1
        print(f"{self.town.telegram.clock.now():.3f}", *words, file=self._trail, flush=True)

    # The sensible things.

    def play(self):
        """At the groups' two tables that have got furthest, and at any other."""
        in_groups = {sight.press.table for sight in self.town.in_sight(self.town.groups, 40)[Verb.PEEK, ""]}

        def lead(prompt):
            press = read_press(offers(prompt, Verb.GESTURE)[0].callback_data)
            return press.table in in_groups, press.turn

        prompts = [each for each in self.town.messages() if version(each) not in self._answered and prompt_words(each)]
        prompts.sort(key=lead)
        for prompt in (*self.dice.sample(prompts[:-2], len(prompts) > 2), *prompts[-2:]):
            self._answered.add(version(prompt))
            self.answer(prompt)

    def answer(self, prompt):
        person = self.town.person(prompt.chat_id)
        player = Player(person, seed=self.dice.random(), boldness=0.5, words=prompt_words(prompt))
        back = [button for button in prompt.buttons if kind_of(button) == BACK_FROM_READING]
        self.push(person, prompt, back[0] if back else player.choose(prompt))

    def open_table(self):
        group, topic = self._place()
        name = self.dice.choice(("new", "new", "tally"))
        self.send(self.dice.choice(self.town.writers(group)), f"/{name} {self.dice.choice((1, 1, 2))}", group, topic)

    def fill_lobby(self):
        if lobby := self._any_with(Verb.JOIN):
            members = self.town.members(self.town.group_at(lobby.chat_id))
            people = self.dice.sample(members, min(len(members), self.dice.choice((2, 2, 3, 4, 5, 7))))
            steps = [(person, Verb.JOIN) for person in people] + [(people[0], Verb.ADD_COMPUTER)] * (4 - len(people))
            for person, verb in (*steps, (people[0], Verb.START), (people[0], Verb.START_ANYWAY)):
                for button in offers(lobby, verb):
                    self.push(person, lobby, button)

    def enter_round(self):
        if pad := self._any_with(Verb.ENTER):
            person = self._reader(pad, self.town.members(self.town.group_at(pad.chat_id)))
            for step in ("confirm", "general", ("secretary", "alone"), ("made", "failed")):
                if keys := offers(pad, Verb.ENTER, step):
                    self.push(person, pad, self.dice.choice(keys))

    def keep_the_books(self):
        """An owner works through the menus that void a match, or through those that end a season."""
        group, topic = self._place()
        command, *way = self.dice.choice(BOOKKEEPING)
        for verb, start in reversed(way):
            for message in self.town.messages([group], depth=30):
                if buttons := offers(message, verb, start):
                    return self.push(group.owner, message, self.dice.choice(buttons))
        return self.send(group.owner, command, group, topic)

    # Anything at all.

    def tap_in_sight(self):
        self._tap_one_of(self.town.in_sight())

    def tap_from_memory(self):
        self._tap_one_of(self.town.seen)

    def tap_made_up(self):
        """Any verb, with the table of one button and the argument of another, or with nonsense."""
        dice, verb = self.dice, self.dice.choice(list(BUTTONS))
        if others := [sights for (other, _), sights in self.town.seen.items() if other != LINK]:
            other = dice.choice(dice.choice(others))
            own = dice.choice(dice.choice(self.town.ever_seen(verb) or [[other]]))
            argument = dice.choice((own.press.argument, self._bent(own.press.argument), dice.choice(ODD_ARGUMENTS)))
            where, press = dice.choice((own, other)), dice.choice((own, other)).press
            data = f"{BUTTON_FORMAT}:{verb}:{press.table}:{press.turn}:{argument}"
            self.tap(self._reader(where.message, where.readers), where.message, data[:64])

    def follow_bent_link(self):
        """One that was forwarded to somebody else, or mistyped."""
        if links := self.town.ever_seen(LINK):
            payload = self.dice.choice(self.dice.choice(links)).button.url.partition("=")[2]
            self.send(self.dice.choice(self.town.people), f"/start {self.dice.choice((payload, self._bent(payload)))}")

    def command(self):
        dice, (name, sort) = self.dice, self._neglected(REQUESTS, self.sent)
        self.sent[name, sort] += 1
        words = dice.choice({"none": [""], "good": GOOD_WORDS.get(name, [""]), "bad": BAD_WORDS}[sort])
        text = f"/{name}{dice.choice(('', '', '@NapoleonBot'))} {words}".strip()
        private = dice.random() < 0.4
        if not COMMANDS[name].works(private=private) and dice.random() < 0.85:
            private = not private
        if private:
            self.send(dice.choice(self.town.people), text, topic=dice.choices((None, 7), (15, 1))[0])
            return
        group, topic = self._place()
        if dice.random() < 0.05:
            self.log("Somebody nameless sends", ascii(text[:80]), "in", group.title, topic or "")
            dice.choice((group.send_anonymously, group.send_as_channel))(text, topic=topic)
            return
        earlier = [message for message in group.messages[-30:] if message.topic == topic]
        reply_to = dice.choice(earlier) if earlier and dice.random() < 0.2 else None
        self.send(
            dice.choice((group.owner, dice.choice(self.town.writers(group)))), text, group, topic, reply_to=reply_to
        )

    def live_a_life(self):
        dice, town = self.dice, self.town
        person, group = dice.choice(town.people), dice.choice(town.groups)
        member = dice.choice([each for each in town.members(group) if each is not group.owner] or [None])
        chat = dice.choice((group, person.chat))
        deeds = [
            (person.block,),
            (person.rename, dice.choice(NAMES), dice.choice((None, "Rossi", "<i>" * 20))),
            (person.send, dice.choice(BAD_WORDS)),
            (person.send_sticker,),
            (group.rename, dice.choice(("Card night", "Famiglia", "A & B <3", "🃏" * 60))),
            (dice.choice((group.remove_bot, group.mute_bot)),),
            (setattr, group, "forbids", {"photos", "documents"}),
            (setattr, group, "hides_members", True),
            (town.forum.close_topic, dice.choice(list(town.forum.topics))),
            *[(town.delete, message) for message in town.messages([chat], depth=2)],
        ]
        if member:
            deeds += [(deed, member) for deed in (group.leave, group.leave, group.ban, group.mute, group.promote)]
        deed, *arguments = dice.choice(deeds)
        self.log(deed.__name__, "by", person.name, "or in", group.title, ascii(arguments)[:120])
        deed(*arguments)

    def make_up(self, everywhere=False):
        """Undoes what keeps people and the bot apart, in one group and for a few people."""
        town = self.town
        for person in town.people if everywhere else self.dice.sample(town.people, 3):
            person.unblock()
        for group in town.groups if everywhere else [self.dice.choice(town.groups)]:
            self.log("All is well again in", group.title)
            group.forbids, group.hides_members = set(), False
            if not group.member(town.telegram.bot).is_present:
                group.add_bot()
            elif group.member(town.telegram.bot).status == "restricted":
                group.unmute_bot()
            for person in town.regulars[group]:
                if person not in town.writers(group):
                    (group.unmute if person in town.members(group) else group.join)(person)
            for topic in group.topics:
                group.reopen_topic(topic)
            if group is town.basic and (old := self._left_behind):
                old.deliver(next(each for each in old.messages if "migrate_to_chat_id" in (each.extra or ())))

    def upgrade(self):
        """Its notices may be late, so that the supergroup is first taken for a new group."""
        notices = self.dice.choice((("member", "old", "new"), ("new", "old", "member"), ("old",), ("new",), (), (), ()))
        self.log("The basic group is upgraded, with notices in", notices)
        self._left_behind = self.town.basic.upgrade(notices, old_edits_succeed=self.dice.random() < 0.5)

    def _tap_one_of(self, by_kind):
        if by_kind:
            message, button, readers = self.dice.choice(by_kind[self._neglected(by_kind, self.tapped)])
            person = self._reader(message, readers)
            for _ in range(self.dice.choices((1, 2), (9, 1))[0]):
                self.push(person, message, button)

    def _neglected(self, kinds, done):
        """What has been done least is likeliest, so that a rare button is tapped while it is there."""
        weights = [(0.3 if kind[0] in SELDOM and done[kind] else 1) / (1 + done[kind]) ** 3 for kind in kinds]
        return self.dice.choices(list(kinds), weights)[0]

    def _reader(self, message, readers):
        """Most often somebody whom the message names, or the group's owner."""
        group = self.town.group_at(message.chat_id)
        named = [person for person in readers if person.first_name[:3] in message.text] or readers
        return self.dice.choice(self.dice.choice((readers, named, [group.owner])) if group else readers)

    def _place(self):
        group = self.dice.choice(self.town.groups)
        return group, self.dice.choice((None, *group.topics))

    def _any_with(self, verb):
        found = [message for message in self.town.messages(self.town.groups, depth=30) if offers(message, verb)]
        return self.dice.choice(found) if found else None

    def _bent(self, text):
        cut = self.dice.randint(0, len(text))
        return text[:cut] + self.dice.choice(ODD_ARGUMENTS) + self.dice.choice(("", text[cut:], text[cut + 1 :]))
