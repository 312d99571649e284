"""The group's one live message: the lobby, which then becomes the board."""

from ..rules import Phase, PublicView
from ..table import MAX_PLAYERS, MIN_PLAYERS, Ending, Pause, Presence, Stage, TableView
from . import phrases
from .buttons import Invite, Verb, button, chat_link, start_link
from .names import listed, seat_labels
from .phrases import GENERAL, SECRETARY, face, signed
from .screen import Button, Keyboard, Screen, bold, dotted, screen
from .standings import Sheet, total_lines
from .words import Words


def board(table: TableView, bot: str, t: Words) -> Screen:
    if table.stage is Stage.LOBBY:
        return _lobby(table, bot, t)
    score = button(t("Score"), Verb.SCORE, table)
    if table.stage is Stage.OVER:
        return screen(*_closed(table, t), keyboard=[[score]] if table.sheet else [])
    keyboard: Keyboard = [
        [Button(t("My hand ↗"), url=chat_link(bot)), button(t("Peek"), Verb.PEEK, table), score],
        [
            resume_button(table, t),
            button(t("Take over a seat"), Verb.TAKE_SEAT, table) if table.open_seats and table.has_next_round else None,
        ],
    ]
    return screen(*public_text(table, t), keyboard=keyboard)


def resume_button(table: TableView, t: Words) -> Button | None:
    if table.paused:
        return button(t("▶️ Resume"), Verb.RESUME, table, style="success")
    return back_button(table, t) if any(seat.person and seat.automatic for seat in table.seats) else None


def back_button(table: TableView, t: Words) -> Button:
    return button(t("I'm back"), Verb.RESUME, table, style="success")


def public_text(table: TableView, t: Words, *, acting: bool = False) -> list[list[str]]:
    """The paragraphs that the board and every panel share. Whoever is `acting` is not told what they are doing."""
    public, names = table.public, seat_labels(table.seats, t)
    assert public is not None
    if not table.in_round:
        body = _between_rounds(table, names, t)
    elif public.phase is Phase.AUCTION:
        body = _auction(table, public, names, t)
    else:
        body = _play(table, public, names, acting, t)
    return [*body, _absences(table, names, t)]


def _heading(table: TableView, step: str, t: Words) -> str:
    return dotted(f"{GENERAL} {bold(phrases.round_number(table, len(table.sheet) + 1, t))}", step)


def _auction(table: TableView, public: PublicView, names: list[str], t: Words) -> list[list[str]]:
    highest = public.highest
    if highest and highest.bid:
        state = t("Highest: {bid} by {name}", bid=bold(phrases.short_bid(highest.bid, t)), name=names[highest.seat])
    else:
        state = t("No bid yet. {name} opens.", name=names[public.opener])
    said = {word.seat: phrases.short_bid(word.bid, t) if word.bid else t("pass") for word in public.auction}
    rows = [dotted(_player(table, names, seat), said.get(seat, "")) for seat in _from(public.opener, public)]
    return [[_heading(table, t("auction"), t), state], rows]


def _play(table: TableView, public: PublicView, names: list[str], acting: bool, t: Words) -> list[list[str]]:
    assert public.contract is not None
    general, bid = public.contract.general, public.contract.bid
    contract = dotted(t("General {name}", name=names[general]), phrases.long_bid(bid, t))
    if public.magic is None:
        return [
            [_heading(table, t("the call"), t), contract],
            [] if acting else [t("{name} is calling the Magic Card.", name=names[general])],
        ]
    magic = [dotted(t("Magic Card {card}", card=face(public.magic)), _secretary(public, names, t))]
    if public.trick is None:
        return [
            [_heading(table, t("the kitty"), t), contract, *magic],
            [] if acting else [t("{name} is exchanging with the kitty.", name=names[general])],
        ]
    if public.magic_player is not None:
        taken = sum(public.taken(seat) for seat in {general, public.magic_player})
        side = GENERAL if public.magic_player == general else GENERAL + SECRETARY
        magic.append(f"{side} " + t("Taken so far: {taken} of {bid}", taken=taken, bid=bid.tricks))
    rows = []
    for seat in _from(public.trick.leader, public):
        badge = GENERAL if seat == general else SECRETARY if seat == public.magic_player else ""
        card = public.card_of(public.trick, seat)
        row = dotted(f"{_player(table, names, seat)} {badge}".rstrip(), phrases.tricks(public.taken(seat), t))
        # The cards come first, so that they form a column.
        mark = bold(face(card)) if card else "" if seat == table.on_turn else "▫️"
        rows.append(f"{mark} {row}".lstrip())
    step = t("trick {number} of {total}", number=len(public.tricks) + 1, total=public.hand_size)
    last = phrases.finished_trick(public, len(public.tricks), names, t) if public.tricks else []
    return [[_heading(table, step, t), contract, *magic], rows, last]


def _secretary(public: PublicView, names: list[str], t: Words) -> str:
    if public.magic_player is None:
        return t("Secretary unknown")
    if public.contract and public.magic_player == public.contract.general:
        return t("the General is alone")
    return t("Secretary {name}", name=names[public.magic_player])


def _between_rounds(table: TableView, names: list[str], t: Words) -> list[list[str]]:
    rows = [f"{name} {signed(total)}" for name, total in zip(names, table.totals, strict=True)]
    return [[_heading(table, t("shuffling"), t)], rows]


def _player(table: TableView, names: list[str], seat: int) -> str:
    return f"▶ {bold(names[seat])}" if seat == table.on_turn else names[seat]


def _from(first: int, public: PublicView) -> list[int]:
    return [(first + step) % public.players for step in range(public.players)]


def _absences(table: TableView, names: list[str], t: Words) -> list[str]:
    lines = []
    for seat, name in zip(table.seats, names, strict=True):
        if seat.successor:
            lines.append(t("🔁 Next deal: {new} for {name}", new=listed([seat.successor], table, t), name=name))
        elif seat.person and seat.automatic:
            lines.append(t("💤 A computer stands in for {name}", name=name))
    if table.paused:
        lines.append(
            bold(t("⏸ Paused for a break") if table.paused is Pause.BREAK else t("⏸ Paused: most players are away"))
        )
    return lines


def _closed(table: TableView, t: Words) -> list[list[str]]:
    if not table.deals:
        return [[t("🎩 This lobby has expired.") if table.ending is Ending.EXPIRED else t("🎩 This lobby was closed.")]]
    heading = dotted(t("🎩 <b>Napoleon</b>"), t("this table is closed"))
    totals = total_lines(Sheet.of(table), t, medals=True) if table.sheet else []
    return [[heading], totals, [t("Send /new to play again.")]]


def _lobby(table: TableView, bot: str, t: Words) -> Screen:
    heading = dotted(t("🎩 <b>Napoleon</b>"), phrases.match_length(table.terms.length, t))
    rows = [
        f"{number}. {name}" + (" 💤" if seat.presence is not Presence.HERE else "")
        for number, (seat, name) in enumerate(zip(table.seats, seat_labels(table.seats, t), strict=True), 1)
    ]
    joining = listed(table.joining, table, t)
    if joining:
        rows.append(t("⏳ Joining: {names}", names=joining))
    taken = len(table.seats)
    if table.asked_start:
        start = button(t("Start without them"), Verb.START_ANYWAY, table, style="danger")
        advice = t("{names} must still press Start in my private chat. Wait, or go without?", names=joining)
    else:
        start = button(t("Start match"), Verb.START, table, style="success" if taken >= MIN_PLAYERS else None)
        advice = _lobby_advice(table, t)
    keyboard: Keyboard = [
        [button(t("Join"), Verb.JOIN, table, style="primary"), button(t("Leave"), Verb.LEAVE, table)],
        [button(t("Add computer"), Verb.ADD_COMPUTER, table), start],
        [button(t("Remove a computer"), Verb.REMOVE_COMPUTER, table) if len(table.seated) < taken else None],
        [Button(t("First time? Tap here ↗"), url=start_link(bot, Invite.JOIN, table.id))],
    ]
    return screen([heading, *phrases.unusual_terms(table.terms, t)], rows, advice, keyboard=keyboard)


def _lobby_advice(table: TableView, t: Words) -> str:
    taken = len(table.seats)
    if not taken:
        return t("Tap Join to take a seat.\nFour or five can play.")
    if taken < MIN_PLAYERS:
        return t.plural(
            "{n} more to play, {most} at most.\nA computer can fill a seat.",
            "{n} more to play, {most} at most.\nComputers can fill seats.",
            MIN_PLAYERS - taken,
            most=MAX_PLAYERS - taken,
        )
    if taken < MAX_PLAYERS:
        return t("Ready to start, with room for a fifth.")
    if len(table.seated) < taken:
        return t("Ready to start. Whoever joins replaces a computer.")
    return t("The table is full. Ready to start.")
