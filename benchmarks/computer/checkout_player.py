"""A script for another checkout's Python. It answers each line of [view, level, seed] with that checkout's move."""

import sys

import msgspec

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import SeatView

if __name__ == "__main__":
    questions = msgspec.json.Decoder(tuple[SeatView, Level, int])
    for line in sys.stdin.buffer:
        print(msgspec.json.encode(choose(*questions.decode(line))).decode(), flush=True)
