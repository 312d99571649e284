"""A player's private message: the whole table, then what only they know, and then the buttons for their move.

The second tap of a double tap must not land on a new button. So a played card leaves a gap, the grid stays in place
after a choice, and the row of tools always has the same slots. Confirm appears where there was no move to tap before
it, and where there is none after it.
"""

from ...rules import Pass, Phase, Role, SeatView
from ...table import PlayerView
from ...table.ahead import Finish, KeepPassing, can_finish
from ...table.gestures import SoFar
from ..common import phrases
from ..common.buttons import Verb, back_button, button, gesture_button, resume_button
from ..common.names import seat_labels, table_title
from ..common.phrases import faces
from ..screen import Button, Screen, Toast, bold, dotted, plain, screen
from ..words import Words
from .moves import Step, hint_button, step_of
from .round_text import round_text
from .so_far import so_far

LINE_WIDTH = 32


def panel(view: PlayerView, t: Words, *, played: int = 0, group_link: str | None = None) -> Screen:
    """Draws a player's panel.

    `played` says how many of this player's played cards are dropped from the keyboard, counting from their first. Each
    card that they played after those leaves a gap.
    """
    table, own = view.table, view.own
    seat = table.seats[own.seat]
    acting = table.prompted is not None and table.on_turn == own.seat and view.queued is None
    first_line, tools = _first_line(view, acting, t), _tools(view, acting, group_link, t)
    if seat.reading and table.in_round:
        return screen(*so_far(table, first_line, t), keyboard=[tools, [_last_button(view, acting, t)]])
    step = step_of(view, acting, played, t) if table.in_round else Step()
    text = round_text(table, t, acting=acting)
    # The secrets come last, so that a lock-screen preview shows none.
    foot = [dotted(*text.stakes), *(_own_lines(view, step, acting, t) if table.in_round else ())]
    if seat.letter is not None:
        foot.append(f"📍 {bold(table_title(table, t, own.seat))}")
    keyboard = [*step.keyboard, tools if step.tools else [], [_last_button(view, acting, t)]]
    if own.public.phase is Phase.AUCTION and acting:
        # The bids take five rows, which leaves a small phone no room for a blank line.
        return screen([first_line, *text.heading, *text.rows, *foot], keyboard=keyboard)
    return screen([first_line, *text.heading], step.advice, text.rows, foot, keyboard=keyboard)


def peek(own: SeatView, t: Words) -> Toast:
    lines = [*phrases.hand_lines(own.hand, own.public.magic), "", _role(own, t), _kitty(own, t)]
    return Toast("\n".join(lines).strip(), alert=True)


def _own_lines(view: PlayerView, step: Step, acting: bool, t: Words) -> list[str]:
    own, role = view.own, _role(view.own, t)
    if not step.holds_hand:
        return [role, _kitty(own, t), *phrases.hand_lines(own.hand, own.public.magic), step.instruction]
    both = f"{role} {step.instruction}".strip()
    # The role and the instruction share a line if they fit, or if the table's title needs the last line of a small
    # phone. Off turn they are kept apart: queuing a card would widen a shared line, and move the buttons.
    fits = acting and len(plain(both).replace("\ufe0f", "")) <= LINE_WIDTH
    if fits or view.table.seats[own.seat].letter is not None:
        return [_kitty(own, t), both]
    return [_kitty(own, t), role, step.instruction]


def _role(own: SeatView, t: Words) -> str:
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


def _first_line(view: PlayerView, acting: bool, t: Words) -> str:
    table = view.table
    if acting:
        state = dotted(bold(t("Your turn")), phrases.time_left(table.turn_seconds, t) if table.clock.nudged else "")
    elif table.on_turn is None:
        state = t("Paused")
    elif table.on_turn != view.own.seat and not table.seats[view.own.seat].automatic:
        state = t("Waiting for {name}", name=seat_labels(table.seats, t)[table.on_turn])
    else:
        state = t("Making your move") if view.queued else t("A computer is playing for you")
    return dotted(state, table_title(table, t, view.own.seat))


def _tools(view: PlayerView, acting: bool, group_link: str | None, t: Words) -> list[Button | None]:
    table, score = view.table, button(t("Score"), Verb.SCORE, view.table)
    if not table.in_round:
        return [score]
    if can_finish(table, view.own):
        third: Button | None = gesture_button(t("Finish round"), table, Finish(), "success")
    elif group_link and not (acting and table.has_hints):
        third = Button(t("Group ↗"), url=group_link)
    else:
        third = hint_button(view, t)
    if table.seats[view.own.seat].reading:
        return [score, gesture_button(t("Back"), table, SoFar(False)), third]
    return [gesture_button(t("So far"), table, SoFar(True)), score, third]


def _last_button(view: PlayerView, acting: bool, t: Words) -> Button | None:
    table, public, seat = view.table, view.own.public, view.own.seat
    if table.paused:
        return resume_button(table, t)
    if table.seats[seat].automatic:
        return back_button(table, t)
    out = public.house.pass_is_final and any(word.seat == seat and word.bid is None for word in public.auction)
    if public.phase is not Phase.AUCTION or acting or out:
        return None
    on = view.queued == Pass()
    label = t("Pass from now on")
    return gesture_button(f"✓ {label}" if on else label, table, KeepPassing(not on), "success" if on else None)
