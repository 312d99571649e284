"""One table as the page is sent it, built from one seat's view."""

from functools import lru_cache

from msgspec.structs import replace

from ... import rules
from ...rules import Cards, Phase, PublicView, Role, winning_card
from ...table import PlayerView, Stage, TableView
from ...table.talk import LONGEST_LINE
from ..common import phrases
from ..common.names import table_title
from ..play import panel, podium, results
from ..play.round_text import names_in_play, outlook
from ..scores.standings import Scorer, Sheet, counts
from ..screen import plain
from ..words import Words
from . import moves
from .view import Clock, Line, Result, Seat, Standing, Table, Talk, Trick, Word


def drawn_table(view: PlayerView, kitty: Cards, deal_pause: float, t: Words) -> Table:
    """`kitty` is what this player may see of it, and `deal_pause` the seconds from a round's end to the next deal."""
    table, own, public = view.table, view.own, view.own.public
    acting, names, playing = panel.is_acting(view), names_in_play(table, t), table.in_round
    over, finished = table.stage is Stage.OVER, public.phase is Phase.FINISHED
    instruction, advice = moves.instruction(view, acting, t) if playing else ("", "")
    sheet, asked = Sheet.of(table), public.phase if acting else None
    return Table(
        id=table.id,
        turn=table.turn,
        deal=table.deals,
        title=plain(table_title(table, t, own.seat)),
        heading=_heading(table, public, t),
        phase="over" if over else public.phase,
        me=own.seat,
        on_turn=table.on_turn,
        acting=acting,
        paused=table.paused is not None,
        wants_touch=not over and (not table.seats[own.seat].in_app or (acting and table.clock.started is None)),
        seats=_seats(table, public, names),
        clock=_clock(table, deal_pause),
        status=plain(panel.state_line(view, names, acting, t)) or _between_rounds(table, public, t),
        role=panel.role_line(own, t) if playing else "",
        instruction=instruction,
        advice=advice,
        to_go=outlook(public, t) if playing and public.contract else "",
        auction=[_word(word) for word in public.auction],
        highest=_word(public.highest) if public.highest else None,
        magic=str(public.magic) if public.magic else None,
        hand_size=public.hand_size,
        trick=_in_play(public.trick, public) if public.trick and playing else None,
        tricks=[_trick(trick) for trick in public.tricks],
        hand=moves.hand(view, acting, t) if playing else [],
        kitty=[str(card) for card in kitty],
        kitty_label=phrases.kitty(public, "", t).strip(),
        bidding=moves.bidding(view) if asked is Phase.AUCTION else None,
        calling=moves.calling(view, t) if asked is Phase.CALL else None,
        exchange=public.kitty_size if asked is Phase.EXCHANGE else 0,
        buttons=[] if over else moves.buttons(view, acting, t),
        talk=None if over else _talk(view),
        result=_result(table, own.seat, t) if finished else None,
        standings=[_standing(table, own.seat, scorer, name) for scorer, name in sheet.in_order(t)],
        ending=_ending(table, sheet, t) if over else [],
    )


def _heading(table: TableView, public: PublicView, t: Words) -> str:
    if public.phase is Phase.PASSED_OUT and table.passed:
        return t("Round {number} of {total}", number=table.deals, total=table.rounds)
    return phrases.round_number(table, len(table.sheet) + (public.phase is not Phase.FINISHED), t)


def _between_rounds(table: TableView, public: PublicView, t: Words) -> str:
    passed = public.phase is Phase.PASSED_OUT and table.stage is Stage.PLAYING
    return t("🔄 Everyone passed: a new deal.") if passed else ""


def _seats(table: TableView, public: PublicView, names: list[str]) -> list[Seat]:
    said = {word.seat: _word(word).bid for word in public.auction}
    return [
        Seat(
            plain(name),
            seat.person is None,
            seat.person is not None and seat.automatic,
            said.get(index),
            _known_role(table, public, index),
        )
        for index, (seat, name) in enumerate(zip(table.seats, names, strict=True))
    ]


def _known_role(table: TableView, public: PublicView, seat: int) -> Role | None:
    if public.phase is Phase.FINISHED:
        return table.sheet[-1].outcome.role(seat)
    if public.contract and public.contract.general == seat:
        return Role.ALONE if public.magic_player == seat else Role.GENERAL
    if public.magic_player is None:
        return None
    return Role.SECRETARY if public.magic_player == seat else Role.DEFENDER


def _clock(table: TableView, deal_pause: float) -> Clock | None:
    clock = table.clock
    if table.paused or table.stage is Stage.OVER:
        return None
    if table.on_turn is None:
        return Clock(clock.since + deal_pause, deal_pause)
    if not table.kind.has_clock or table.prompted is None:
        return None
    start = clock.since if clock.started is None else clock.started
    return Clock(start + table.turn_seconds * (1 + clock.nudged), table.turn_seconds, clock.nudged)


@lru_cache(maxsize=512)
def _word(word: rules.Word) -> Word:
    return Word(word.seat, str(word.bid or rules.Pass()))


def _in_play(trick: rules.Trick, public: PublicView) -> Trick:
    if not trick.cards:
        return _trick(trick)
    best = trick.cards.index(winning_card(trick.cards, public.trump, public.magic))
    return _trick(replace(trick, winner=(trick.leader + best) % public.players))


@lru_cache(maxsize=8192)
def _trick(trick: rules.Trick) -> Trick:
    return Trick(trick.leader, [str(card) for card in trick.cards], trick.winner)


def _talk(view: PlayerView) -> Talk | None:
    table, heard = view.table, view.heard
    person = table.seats[view.own.seat].person
    if not (person and person.talks and len(readers := table.readers) > 1 and person in readers):
        return None
    speaker = table.seat_of(heard.speaker) if heard else None
    return Talk(LONGEST_LINE, Line(speaker, heard.text) if heard and speaker is not None else None)


def _result(table: TableView, seat: int, t: Words) -> Result:
    outcome = table.sheet[-1].outcome
    story = [plain(line) for line in (*results.story(table, t), *results.cut_short(table, t))]
    headline = results.own_result(outcome.points[seat], t) if table.holders[seat] is not None else ""
    return Result(headline, results.made(outcome, t), outcome.made, story, list(outcome.points))


def _standing(table: TableView, reader: int, scorer: Scorer, name: str) -> Standing:
    share = scorer.share
    mine, dealt = share.user == table.users[reader], share.user == table.holders[share.seat]
    return Standing(share.seat, plain(name), share.total, scorer.place, mine, dealt)


def _ending(table: TableView, sheet: Sheet, t: Words) -> list[str]:
    if not table.kind.has_podium:
        return [t("🏁 Match over"), t("The chat has your result for the day.")]
    lines = [t("🏁 Match over"), podium.why_it_ended(table, t), podium.cheer(sheet, t), *counts(sheet, t)]
    return [plain(line) for line in lines if line]
