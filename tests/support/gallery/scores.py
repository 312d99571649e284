"""The gallery's scores: of a match, and of a group."""

from itertools import cycle, islice, product

from msgspec.structs import replace

from napoleon_tg.rules import Bid, Role, Strain
from napoleon_tg.scoreboard import Record, Standing, Tally
from napoleon_tg.scoreboard.ledger import Deal, Match
from napoleon_tg.scoreboard.match_result import Status, judge
from napoleon_tg.scoreboard.order import Period, Placed, Sort
from napoleon_tg.scoreboard.records import Skill
from napoleon_tg.screens import Screen
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.screens.common.names import group_title
from napoleon_tg.screens.play import podium
from napoleon_tg.screens.scores import export, history, ranking, seasons, standings, stats
from napoleon_tg.screens.scores.bookmarks import MatchMark, RankingMark
from napoleon_tg.screens.scores.sheet import round_by_round
from napoleon_tg.table import Ending, Length, Presence, Stage, Terms
from tests.support.gallery.added_points import added_points_screens
from tests.support.gallery.honours import closings, honours_screens
from tests.support.gallery.marks import in_private
from tests.support.gallery.matches import BOT
from tests.support.gallery.members import member_screens

GROUP = "-1009999999999"
LAST_MATCH = 999_999


class ScoreScreens:
    """A part of `Gallery`, whose people and tables it uses."""

    def scores(self, t):
        for part in (self._sheets, self._past_matches, self._rankings, self._exports):
            yield from part(t)
        yield from honours_screens(self.people, self.venue.title, t)
        yield from added_points_screens(self.people, self.venue.title, MatchMark(GROUP, LAST_MATCH, LAST_MATCH), t)

    def score_pictures(self, t):
        yield podium.chart(self.longest.view(), t)
        for where in (group_title(self.venue.title, t), stats.in_groups(12, t)):
            yield self._card(where, t)[:2]
        yield from (closing[:2] for closing in closings(self.people, self.venue.title, t))
        yield podium.podium(self.crowded.view(), t, private=True), podium.chart(self.crowded.view(), t)[1]

    @property
    def crowded(self):
        """The first seat goes to a newcomer at every deal, the second to a stand-in, and the bids are the widest."""
        table = self.longest
        former = tuple(replace(self.people[0], id=number) for number in range(100, 120))
        *early, last = former
        players = [*islice(cycle(early), len(table.sheet) - 1), last]
        sheet = tuple(
            replace(
                entry,
                outcome=replace(entry.outcome, contract=replace(entry.outcome.contract, bid=Bid(10, Strain.NO_TRUMP))),
                holders=(person.id, None, *table.users[2:]),
            )
            for entry, person in zip(table.sheet, players, strict=True)
        )
        return replace(table.with_seat(0, person=last), sheet=sheet, former=tuple(early))

    def _sheets(self, t):
        left = self.longest.with_seat(0, presence=Presence.LEFT)
        tables = [*(replace(left, ending=ending) for ending in Ending), self.crowded, replace(left, venue=None)]
        tables += [replace(self.longest, sheet=()), self.playing]
        tables += [
            replace(self.longest, stage=Stage.PLAYING, terms=terms)
            for terms in (Terms(), Terms(length=Length(target=100)))
        ]
        for table, private in product(tables, (False, True)):
            sheet = standings.Sheet.of(table.view())
            yield standings.standings(sheet, t, private=private)
            yield standings.standings_toast(sheet, t, alert=private)
            yield round_by_round(sheet, t, private=private, reviews=range(1, len(table.sheet) + 1))
            if table.stage is Stage.OVER:
                yield podium.podium(table.view(), t, private=private)

    def _past_matches(self, t):
        table, title = self.longest, self.venue.title
        match = Match(0, table.id, LAST_MATCH, None, (None,) * 5, tuple(map(Deal.of, table.sheet)), judge(table.view()))
        people, mark = {person.id: person for person in self.people}, MatchMark(GROUP, top=LAST_MATCH)
        for status, void in product(Status, (False, True)):
            judged = replace(match, verdict=replace(match.verdict, status=status))
            sheet = standings.Sheet.kept(judged, people, title, mark, void=void)
            yield round_by_round(sheet, t, private=False)
            yield history.history([sheet] * history.PAGE_SIZE, t, title=title, group=GROUP, top=99, matches=LAST_MATCH)
            yield history.void_question(sheet, t)
            yield history.corrected(sheet, self.people[0] if void else None, t)
            yield history.unchanged(t, void=void)
        for group in ("", GROUP):
            yield history.history([], t, title=title, group=group, top=0, matches=0)

    def _rankings(self, t):
        title, people = (
            self.venue.title,
            {n: replace(person, id=n) for n, person in enumerate((self.people * 3)[: ranking.PAGE_SIZE])},
        )
        rows = [Placed(990 + who, who, Standing(-12345, 1234, 123, 5678), Skill(matches=who)) for who in people]
        for period, sort, group in product(Period, Sort, ("", GROUP)):
            mark = RankingMark(group, period, 98 if group else 0, sort, 99)
            page = ranking.Ranking(mark, rows, people, 999, title, 99, began=1, ended=bool(group), recounting=True)
            page = replace(page, season_name="8" * 32)
            yield in_private(ranking.ranking(page, t), bool(group))
        yield ranking.ranking(ranking.Ranking(RankingMark(), [], {}), t)
        yield ranking.which_group([(title, GROUP)] * 9, Verb.EXPORT, t)
        yield ranking.not_a_member(title, t)
        yield from (seasons.question(99, t, matches) for matches in (0, 1, 9))
        yield seasons.waiting(99, t)
        yield from (say(t) for say in (seasons.already_over, seasons.not_begun, seasons.recounting))
        yield stats.no_record(self.people[0], t)
        yield self._card(group_title(title, t), t).text
        for either in (False, True):
            yield ranking.no_groups(t, playing=either)
        yield stats.only_your_own(t)
        yield from member_screens(self.people, t)

    def _exports(self, t):
        yield from (Screen(" ".join([name, *heads])) for name, heads in export.headings(t).values())
        yield export.caption(self.venue.title, t)
        yield from (say(t) for say in (export.takes_a_while, export.nothing_yet, export.failed))
        yield export.too_many(30, t)
        yield from (export.no_files_here(reader, BOT, t) for reader in (self.people[0], None))

    def _card(self, where, t):
        person, partner = self.people[:2]
        tally = Tally(1234, 12345)
        record = Record(Standing(-12345, 1234, 123), Skill(), dict.fromkeys(Role, tally), {partner.id: tally}, 0, 12)
        return stats.stats(person, record, partner, where, t)
