"""The steps that no person asks for: a due timer, a computer's move, a delivered prompt."""

from dataclasses import dataclass

from ..computer import Level
from ..rules import Action, Refusal, SeatView
from ..screens.play import daily
from ..store.documents import TABLE
from ..table import Change, Pause, Table, clock, daily_deal, match, pauses
from .letters import to_player
from .saving import save
from .work import Work, words_of


@dataclass(frozen=True)
class Question:
    """What a computer is asked. It gets a seat's view, and nothing else."""

    view: SeatView
    level: Level
    prompt: int
    moves_at: float
    seed: int | None = None
    """Given in a daily deal, where the same position must always get the same move."""


async def tick(work: Work, table_id: str, awake_since: float) -> Question | None:
    """Does what is due. If that is a computer's move, it asks for one, and leaves the timer running."""
    table = await work.get(TABLE, table_id)
    if table is None:
        work.set_timer(table_id, None)
        return None
    change = clock.tick(table, work.pace, work.now, awake_since, work.rng)
    shows = bool(change.events) or (change.table.turn, change.table.seats) != (table.turn, table.seats)
    await save(work, change, repaint=shows)
    return _question(work, change.table)


async def computer_move(work: Work, table_id: str, question: Question, action: Action | None) -> None:
    """Makes a computer's move, unless the table has moved on or the player has come back in the meantime.

    If the computers of a daily deal have no move, because they cannot search, the table is paused.
    """
    table = await work.get(TABLE, table_id)
    if table is None or table.on_turn is None or table.prompted or table.clock.prompt != question.prompt:
        return
    if action is None:
        for person in table.readers:
            work.post(to_player(table.view(), person, daily.held_up(words_of(person))), f"{table.id}:held")
        await save(work, pauses.pause(table, Pause.BREAK, None, work.now))
        return
    change = match.computer_move(table, table.on_turn, action, work.now)
    if isinstance(change, Refusal):
        raise RuntimeError(f"a computer's move was refused: {type(change).__name__}")
    await save(work, change)


async def delivered(work: Work, table_id: str, prompt: int) -> None:
    if table := await work.get(TABLE, table_id):
        await save(work, Change(clock.delivered(table, prompt, work.now)), repaint=False)


async def postpone(work: Work, table_id: str, seconds: float) -> None:
    work.set_timer(table_id, work.now + seconds)


def _question(work: Work, table: Table) -> Question | None:
    moves_at, due = clock.computer_moves_at(table, work.pace), clock.due(table, work.pace)
    if moves_at is None or due is None or due > work.now:
        return None
    assert table.round is not None and table.on_turn is not None
    seed = daily_deal.seed(table.secret, table.deals, table.round.public) if table.kind.seeds_computers else None
    return Question(table.round.view(table.on_turn), table.terms.level, table.clock.prompt, moves_at, seed)
