"""An evening's winner: the picture that closes it, and its page in /history."""

from collections.abc import Mapping

from ...rules import Bid
from ...scoreboard.evenings import Award, Evening, Feat
from ...table import Person
from ..common import phrases
from ..common.buttons import Verb, button, turning_row
from ..common.dates import evening_day, zone_name
from ..common.names import group_title
from ..pictures.specs import Prize
from ..screen import Keyboard, Screen, Toast, bold, dotted, screen
from ..words import Words
from .bookmarks import EveningMark, MatchMark
from .honours import Closing, Field


def closing(evening: Evening, people: Mapping[int, Person], title: str, zone: str, t: Words) -> Closing:
    field, awards = Field(evening.order(), people, t), evening.awards()
    heading = [_heading(evening, zone, t), _cheer(field, t)]
    prizes = [Prize(_feat(award.feat, t), tuple(map(field.named, award.who)), _figure(award, t)) for award in awards]
    subtitle = dotted(evening_day(evening.began, t, zone), _matches(evening, t), group_title(title, t))
    honoured = [_award_line(award, field, t) for award in awards]
    return Closing(
        screen([*heading, *honoured]),
        field.picture(t("The evening's winner"), subtitle, prizes),
        screen(heading, field.lines(), honoured),
    )


def page(
    evening: Evening,
    people: Mapping[int, Person],
    title: str,
    zone: str,
    t: Words,
    *,
    group: str,
    earlier: int | None,
    later: int | None,
) -> Screen:
    """`earlier` and `later` are positions in the neighbouring evenings. Only a private chat gives `group`."""
    field = Field(evening.order(), people, t)
    turns = [
        None if position is None else button(label, Verb.EVENING, "", EveningMark(group, position))
        for label, position in ((t("‹ Newer"), later), (t("Older ›"), earlier))
    ]
    keyboard: Keyboard = [
        turning_row(*turns),
        [button(t("📜 Last matches"), Verb.HISTORY, "", MatchMark(group, top=0))],
    ]
    played = dotted(_matches(evening, t), phrases.rounds(len(evening.rounds), t), zone_name(zone, t))
    heading = [_heading(evening, zone, t), group_title(title, t) if group else "", played]
    honoured = [_award_line(award, field, t) for award in evening.awards()]
    return screen(heading, field.lines(), honoured, keyboard=keyboard)


def none_yet(t: Words) -> Toast:
    return Toast(t("No evening has counted yet. It takes two people at a live table, or with real cards."), alert=True)


def _heading(evening: Evening, zone: str, t: Words) -> str:
    return bold(f"🌙 {evening_day(evening.began, t, zone)}")


def _matches(evening: Evening, t: Words) -> str:
    return t.plural("{n} match", "{n} matches", evening.matches)


def _cheer(field: Field, t: Words) -> str:
    names = bold(field.listed(field.winners))
    return t.plural("🏆 {names} wins the evening!", "🏆 {names} share the evening!", len(field.winners), names=names)


def _award_line(award: Award, field: Field, t: Words) -> str:
    figure = phrases.short_bid(award.figure, t) if isinstance(award.figure, Bid) else award.figure
    return f"⭐ {_feat(award.feat, t)}: {field.listed(award.who)} ({figure})"


def _feat(feat: Feat, t: Words) -> str:
    return {
        Feat.BOLDEST_BID: t("Boldest bid made"),
        Feat.BEST_PAIR: t("Best pair"),
        Feat.MOST_CONTRACTS: t("Most bids made"),
        Feat.MOST_ROUNDS: t("Most rounds won"),
    }[feat]


def _figure(award: Award, t: Words) -> str:
    if isinstance(award.figure, Bid):
        return phrases.long_bid(award.figure, t)
    if award.feat is Feat.BEST_PAIR:
        return t.plural("{n} round won together", "{n} rounds won together", award.figure)
    return phrases.rounds(award.figure, t)
