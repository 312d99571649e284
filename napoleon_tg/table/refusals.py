"""Why a table turns a request down."""

from enum import Enum, auto

from ..rules import Refusal
from ..rules.refusals import IllegalMove


class Why(Enum):
    OVER = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    FULL = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    TOO_FEW = auto()
    NO_COMPUTER = auto()
    STALE = auto()
    NO_OPEN_SEAT = auto()
    LAST_ROUND = auto()
    ALREADY_WAITING = auto()
    ALREADY_PAUSED = auto()
    PAUSED_THIS_TURN = auto()
    ALREADY_HERE = auto()
    ALREADY_LEFT = auto()
    MAY_NOT_END = auto()
    TRICK_OVER = auto()
    AUCTION_OVER = auto()
    BARRED = auto()
    NO_VOTE = auto()
    LOBBY_FULL = auto()
    NO_CLOCK = auto()
    ENTERED_MEANWHILE = auto()
    CONFIRM_FIRST = auto()
    NOTHING_TO_UNDO = auto()
    BOTH_ROLES = auto()
    NO_GENERAL = auto()
    NO_SECRETARY = auto()
    OWN_SEAT_TAKEN = auto()
    SEATS_PROMISED = auto()


class Declined(Refusal, frozen=True):
    why: Why


Refused = IllegalMove | Declined
