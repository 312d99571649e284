"""The coach's child process, and the bot's handle on it. Each question and each answer is one line of JSON.

The child waits for further questions, since loading the search takes longer than a verdict. It is ended when idle.
"""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

import msgspec

from ...computer.advice.verdict import Verdict, decisions
from ...rules import read_round
from ...store.outbox import Hand

log = logging.getLogger(__name__)

IDLE_SECONDS = 300
TIMEOUT_SECONDS = 300
"""How long to wait for an answer. It is enough to compile the search on a small and busy machine."""
_LONGEST_LINE = 2**20
_NO_SEARCH = 3


class NoSearch(Exception):
    """numba does not load on this machine."""


class CoachProcess:
    """Starts the child when it is needed. The caller must ask only one question at a time."""

    def __init__(self) -> None:
        self._child: Process | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self.can_search = True

    async def ask(self, hand: Hand) -> Verdict:
        if not self.can_search:
            raise NoSearch
        if self._idle_timer:
            self._idle_timer.cancel()
        self._child = child = self._child or await _start()
        assert child.stdin and child.stdout
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                child.stdin.write(msgspec.json.encode(hand) + b"\n")
                if not (line := await child.stdout.readline()).endswith(b"\n"):
                    if (status := await child.wait()) != _NO_SEARCH:
                        raise ChildProcessError(f"the coach exited with {status}")
                    log.info("Reviews come without a verdict, as the search does not load")
                    self.can_search = False
                    raise NoSearch
        except BaseException:
            await self.close()
            raise
        self._idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._kill)
        answer: Verdict | str = msgspec.json.decode(line, type=Verdict | str)
        if isinstance(answer, str):
            raise RuntimeError(f"the coach ran into {answer}")
        return answer

    async def close(self) -> None:
        if child := self._kill():
            await child.wait()

    def _kill(self) -> Process | None:
        child, self._child = self._child, None
        if child and child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
        return child


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        limit=_LONGEST_LINE,
        start_new_session=True,  # Ctrl-C is for the bot, which then ends the child
    )


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    try:
        from ...computer.advice.coach import verdict
    except (ImportError, OSError):
        sys.exit(_NO_SEARCH)
    # The input ends if the bot is killed, and so this process ends too.
    for line in sys.stdin.buffer:
        hand = msgspec.json.decode(line, type=Hand)
        answer: Verdict | str
        try:
            answer = verdict(decisions(read_round(hand.notation), hand.seat, hand.made_for))
        except Exception as error:
            answer = type(error).__name__  # The error's message is left out, since it could quote a card.
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _main()
