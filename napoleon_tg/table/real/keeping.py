"""What a table stores only for a match with real cards: who keeps its score, and who was seated by someone else."""

from msgspec import Struct
from msgspec.structs import replace

from ..people import NOBODY


class Keeping(Struct, frozen=True, omit_defaults=True):
    admin: int | None = None
    """The admin who keeps the score. It is NOBODY for an anonymous or a forgotten one, whom any admin can replace."""
    placed: tuple[int, ...] = ()
    """The users with Telegram whom an admin has seated, and who have not tapped Join."""
    disputed: tuple[int, ...] = ()
    """Those of `placed` who have disputed the match."""
    unranked: bool = False
    """The match began with no admin as its scorekeeper, and with fewer than two people who had tapped Join."""
    passes: tuple[int, ...] = ()
    """For each deal that everyone passed, how many rounds the sheet had then."""
    leavers_played: bool = False
    """Whoever has just left played the round that is being entered, so their seat is filled only after it."""
    gaps: tuple[int, ...] = ()
    """Where the lobby's buttons for taking people off have gaps, so that the other buttons stay in their places."""
    questions: int = 0
    """How many typed names the bot has asked about, in messages above the lobby, and has had no answer to."""

    def unplaced(self, user: int) -> "Keeping":
        placed, disputed = (tuple(other for other in users if other != user) for users in (self.placed, self.disputed))
        return replace(self, placed=placed, disputed=disputed)

    def forgetting(self, user: int) -> "Keeping":
        return replace(self.unplaced(user), admin=NOBODY if self.admin == user else self.admin)
