"""Jobs for the search process. They import numba only when they run, so that the bot itself never loads it."""

from ..computer.advice.verdict import Decision, Mistake, decisions
from ..rules import read_round


def load(*, afresh: bool) -> bool:
    """Loads the search, and tells whether that took compiling. With `afresh`, numba's cache is made again."""
    from ..computer.search import hard, kernel

    if not kernel.has_cache():
        raise OSError("no folder can hold numba's cache")
    if afresh:
        kernel.empty_cache()
    hard.load()
    return kernel.has_compiled()


def list_decisions(notation: str, seat: int, made_for: tuple[int, ...]) -> list[Decision]:
    return decisions(read_round(notation), seat, made_for)


def judge(decision: Decision) -> Mistake | None:
    from ..computer.advice import coach

    return coach.judge(*decision)
