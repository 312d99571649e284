"""A player's private message: the whole table, then what only they know, and then the buttons for their move.

The second tap of a double tap must not land on a new button. So a played card leaves a gap, the grid stays in place
after a choice, and the row of tools always has the same slots. Confirm appears where there was no move to tap before
it, and where there is none after it. A message grows upward, so a button that comes and goes is in the top row.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...rules import Pass, Phase, Role, SeatView
from ...table import PlayerView
from ...table.ahead import Finish, KeepPassing, can_finish
from ...table.gestures import SoFar
from ..common import phrases
from ..common.buttons import Verb, back_button, button, gesture_button, resume_button
from ..common.names import table_title
from ..common.phrases import faces
from ..fit import BOX, END_BOX, Saving, fits_a_button, fits_a_line, fitted, full_width
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted
from ..words import Words
from .moves import Step, hint_button, step_of
from .round_text import names_in_play, pause, round_savings, round_text
from .so_far import so_far
from .talk import heard


def panel(
    view: PlayerView, t: Words, *, played: int = 0, group_link: str | None = None, app: str | None = None
) -> Screen:
    """Draws a player's panel.

    `played` says how many of this player's played cards are dropped from the keyboard, counting from their first. The
    last two that they played after those leave gaps. `app` is the address of the drawn table, if there is one.
    """
    table, own = view.table, view.own
    acting = is_acting(view)
    names = names_in_play(table, t)
    state = state_line(view, names, acting, t)
    first_line = dotted(state, table_title(table, t, own.seat))
    talk = heard(view, names, t)
    if table.seats[own.seat].reading and table.in_round:
        return so_far(table, [first_line, talk], _keyboard(view, Step(), acting, group_link, app, t), t)
    step = step_of(view, acting, played, t) if table.in_round else Step()
    text = round_text(table, names, t, acting=acting)
    role, kitty = (role_line(own, t), _kitty(own, t)) if table.in_round else ("", "")
    hand = (
        [BOX, *phrases.hand_lines(own.hand, own.public.magic), END_BOX]
        if table.in_round and not step.holds_hand
        else []
    )
    task = f"{role} {step.instruction}".strip()
    # The secrets come last, so that a short preview on a lock screen shows none.
    if not step.holds_hand:
        secrets = [role, kitty, *hand, step.instruction, step.advice]
    else:
        secrets = [kitty, task] if fits_a_line(task) else [kitty, role, step.instruction]
    lines = [first_line, talk, text.heading, text.note, *text.table_lines, *text.stakes, *secrets]

    # How much is left out depends on the hand and the role. So a line that can change between two moves must always
    # stay, or else a repaint would tell the neighbours something.
    def savings() -> Iterator[Saving]:
        yield step.advice, step.brief
        yield from round_savings(table, text, names, t)
        yield from () if acting else ((step.instruction, ""), (task, role))
        short_title = table_title(table, t, own.seat, brief=True)
        yield first_line, dotted(state, short_title)
        yield first_line, dotted(state_line(view, names, acting, t, brief=True), short_title)
        yield from ((BOX, ""), (kitty, ""))
        yield from ((talk, heard(view, names, t, columns)) for columns in (36, 18, 6))
        yield from ((line, "") for line in (role, step.instruction, task, *text.stakes))

    return fitted(lines, _keyboard(view, step, acting, group_link, app, t), savings())


def is_acting(view: PlayerView) -> bool:
    """Whether the table waits for this player's move."""
    return view.table.prompted is not None and view.table.on_turn == view.own.seat and view.queued is None


def peek(own: SeatView, t: Words) -> Toast:
    lines = [*phrases.hand_lines(own.hand, own.public.magic), "", role_line(own, t), _kitty(own, t)]
    return Toast("\n".join(lines).strip(), alert=True)


def role_line(own: SeatView, t: Words) -> str:
    """The line that tells a player their role.

    Every role has one. If only the Secretary's panel changed after the call, that would give them away.
    """
    known = own.public.magic_player is not None
    return {
        None: "",
        Role.GENERAL: t("You are the General 🎩"),
        Role.ALONE: t("You are the General, alone 🎩") if known else t("You are the General, alone 🤫"),
        Role.SECRETARY: t("You are the Secretary 🤝") if known else t("You are the Secretary 🤫"),
        Role.DEFENDER: t("You defend 🛡"),
    }[own.role]


def _kitty(own: SeatView, t: Words) -> str:
    return phrases.kitty(own.public, faces(own.kitty), t) if own.kitty else ""


def state_line(view: PlayerView, names: list[str], acting: bool, t: Words, *, brief: bool = False) -> str:
    table = view.table
    if acting:
        left = phrases.time_left(table.turn_seconds, t) if table.clock.nudged else ""
        return dotted(bold(t("Your turn")), left[:1] if brief else left)
    if table.on_turn is None:
        return pause(table, t)
    if view.queued and table.on_turn == view.own.seat:
        return t("Making your move")
    if table.on_turn == view.own.seat or table.seats[view.own.seat].automatic:
        return "💤" if brief else t("A computer plays for you")
    return "" if brief else t("Waiting for {name}", name=names[table.on_turn])


def _keyboard(
    view: PlayerView, step: Step, acting: bool, group_link: str | None, app: str | None, t: Words
) -> Keyboard:
    *moves, last = [*step.keyboard, _tools(view, acting, group_link, t)] if step.tools else step.keyboard
    last = _with_the_app(last, app, t) if app else last
    return [[_top_button(view, t)], *moves, full_width(last), [_keep_passing(view, acting, t)]]


def _with_the_app(row: Sequence[Button | None], app: str, t: Words) -> list[Button]:
    """There is no height for a further row, so a label that no longer fits this one gets a shorter form."""
    keys = [*filter(None, row), Button(t("🃏 App"), web_app=app)]
    shorter = {t("Score"): t("Points"), t("💡 Hint"): "💡", t("Group ↗"): "👥 ↗"}
    return [
        key if fits_a_button(key.label, len(keys)) else replace(key, label=shorter.get(key.label, key.label))
        for key in keys
    ]


def _top_button(view: PlayerView, t: Words) -> Button | None:
    table = view.table
    if table.paused:
        return resume_button(table, t)
    if table.seats[view.own.seat].automatic:
        return back_button(table, t)
    return gesture_button(t("Finish round"), table, Finish(), "success") if can_finish(table, view.own) else None


def _tools(view: PlayerView, acting: bool, group_link: str | None, t: Words) -> list[Button | None]:
    table, score = view.table, button(t("Score"), Verb.SCORE, view.table)
    if not table.in_round:
        return [score]
    hinting = not group_link or (acting and table.has_hints)
    third = hint_button(view, t) if hinting else Button(t("Group ↗"), url=group_link)
    if table.seats[view.own.seat].reading:
        return [score, gesture_button(t("Back"), table, SoFar(False)), third]
    return [gesture_button(t("So far"), table, SoFar(True)), score, third]


def may_keep_passing(view: PlayerView, acting: bool) -> bool:
    table, public, seat = view.table, view.own.public, view.own.seat
    if public.phase is not Phase.AUCTION or acting or table.paused or table.seats[seat].automatic:
        return False
    return not (public.house.pass_is_final and any(word.seat == seat and word.bid is None for word in public.auction))


def _keep_passing(view: PlayerView, acting: bool, t: Words) -> Button | None:
    if not may_keep_passing(view, acting):
        return None
    on = view.queued == Pass()
    label = t("Pass from now on")
    return gesture_button(f"✓ {label}" if on else label, view.table, KeepPassing(not on), "success" if on else None)
