"""Runs one trial on another checkout, as a script for that checkout's Python.

The checkout's own benchmark seeds its store and plays its panels, so its stored format and its screens may differ from
ours. The script prints an empty line when it is ready, reads the trial's fields as a line of JSON, and prints its
`Totals` as another. What it reads of `Trial` and `Outcome` must stay the same in every checkout.
"""

import gc
import json
from dataclasses import asdict, dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

FIELDS = ("tables", "seconds", "warm_up", "limits", "think", "round_pause", "overtime", "awaits_boards", "seed")
"""The fields of `Trial` that are passed on."""


@dataclass(frozen=True)
class Totals:
    """The part of an `Outcome` that two checkouts are compared by."""

    seconds: float
    moves: int
    prompt_p95: float | None
    cpu_seconds: float | None
    """The bot's CPU time. It reports this only on Linux."""
    round_trips: float | None
    summary: str
    mishaps: list[str]


def totals_of(outcome: Any, summary: str) -> Totals:
    first, last = outcome.readings[0].metrics, outcome.readings[-1].metrics
    cpu, round_trips = (
        last[name] - first[name] if name in last else None
        for name in ("process_cpu_seconds_total", "napoleon_store_round_trips_total")
    )
    p95 = outcome.prompts.percentile(95)
    return Totals(outcome.seconds, sum(outcome.moves), p95, cpu, round_trips, summary, outcome.mishaps)


def main() -> None:
    # Up to a53a19e, the modules of benchmarks/load/ were directly in benchmarks/.
    spec = find_spec("benchmarks.load")
    package = "benchmarks.load" if spec and spec.submodule_search_locations else "benchmarks"
    trials, scenarios = import_module(f"{package}.trial"), import_module(f"{package}.scenarios")
    gc.set_threshold(100_000)  # As `python -m benchmarks.load` does.
    print(flush=True)
    trial = trials.Trial(**json.loads(input()))

    async def run() -> None:
        outcome = await trials.run(trial)
        print(json.dumps(asdict(totals_of(outcome, scenarios.summary(outcome)))))

    import_module("napoleon_tg.tasks").run_until_signal(run())


if __name__ == "__main__":
    main()
