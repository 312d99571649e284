"""Groups that each have a weekly night at the same hour, and four people who are in."""

from functools import partial
from math import ceil

from msgspec.structs import replace

from napoleon_tg.nights import LocalTime, Night, Nights
from napoleon_tg.sandbox import Change, Group, Sandbox
from napoleon_tg.service import Work, groups
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import ACCOUNT, GROUP, NIGHTS, Account
from napoleon_tg.table import Person
from napoleon_tg.zones import UTC

from ..direct_service import DirectService
from .scripted.players import NAMES

SEEDING_SECONDS = 0.005
"""About how long it takes to store one group."""


class PlannedNights:
    def __init__(self, telegram: Sandbox, number: int) -> None:
        self._now, self._bot = telegram.clock.now, telegram.bot
        self._groups = []
        self.begin_at = 0.0
        """On the sandbox's clock."""
        self.lobbies: list[float] = []
        self.invitations: list[float] = []
        for index in range(number):
            people = [telegram.person(name) for name in NAMES]
            group = telegram.group(f"Weekly {index}", people)
            group.watch(partial(self._note, self.lobbies))
            for person in people:
                person.send("/start")
                person.chat.watch(partial(self._note, self.invitations))
            self._groups.append((group, [Person(person.id, person.first_name) for person in people]))

    async def seed(self, service: DirectService, now: float, seconds_ahead: float) -> None:
        """The nights begin at the first whole minute that is at least that far ahead."""
        minute = ceil((now + seconds_ahead + SEEDING_SECONDS * len(self._groups)) / 60)
        self.begin_at = self._now() + 60 * minute - now
        for group, people in self._groups:
            message = group.post(self._bot, text="Card night").id
            await service.run(partial(_plan, group, people, message, LocalTime(*divmod(minute, 24 * 60))))

    def _note(self, arrivals: list[float], change: Change) -> None:
        if change.kind == "sent" and change.message.find("Join"):
            arrivals.append(self._now() - self.begin_at)


async def _plan(chat: Group, people: list[Person], message: int, when: LocalTime, work: Work) -> None:
    await work.load(GROUP.name(chat.id), NIGHTS.name(chat.id), *(ACCOUNT.name(person.id) for person in people))
    group = groups.found(work, chat.id, chat.title, None)
    calendar = group.calendar.moved_to(UTC, work.now)
    work.put(GROUP, group.id, replace(group, language_settled=True, greeted=True, calendar=calendar))
    for person in people:
        work.put_account(Account(person, reachable=True, groups=(group.id,)))
    answers = dict.fromkeys((await open_ledger(work, group.id)).enrol_all(people), True)
    night = Night(1, when, 1, usual=when, answers=answers, posted_in=chat.id, message=message)
    work.put(NIGHTS, group.id, Nights(UTC, weekly=night))
