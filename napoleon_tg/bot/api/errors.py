"""What each of Telegram's errors means for the call that got it."""

from datetime import timedelta
from enum import StrEnum

from telegram import error

from ...tasks import backoff

_GONE = ("message to edit not found", "message_id_invalid", "message can't be edited")
_SHUT = ("chat not found", "not enough rights", "have no rights", "chat_write_forbidden", "chat_restricted")
_TOPIC_SHUT = ("message thread not found", "topic_closed", "topic_deleted")


class Trouble(StrEnum):
    FLOOD = "flood"
    UNKNOWN = "unknown"
    """The call may or may not have been carried out."""
    UNAUTHORISED = "unauthorised"
    CONFLICT = "conflict"
    """Another program takes the updates."""
    UNCHANGED = "unchanged"
    """The message already shows what the edit asked for."""
    GONE = "gone"
    """The message to be edited no longer exists, or can no longer be edited."""
    MOVED = "moved"
    """The group has become a supergroup, and has a new chat id."""
    SHUT = "shut"
    """The bot may not write in this chat."""
    TOPIC_SHUT = "topic_shut"
    """The topic has been closed or deleted."""
    APP_ADDRESS = "app_address"
    """Telegram will not open the app's address, and so refuses any message with its button."""
    REJECTED = "rejected"


class Failed(Exception):
    def __init__(self, trouble: Trouble, description: str, *, wait: float = 0, moved_to: int = 0) -> None:
        super().__init__(description)
        self.trouble, self.wait, self.moved_to = trouble, wait, moved_to

    @property
    def passing(self) -> bool:
        """Whether the trouble is temporary, so that the same call may work later."""
        return self.trouble in (Trouble.FLOOD, Trouble.UNKNOWN, Trouble.UNAUTHORISED, Trouble.CONFLICT)

    def pause(self, failures: int, longest: float) -> float:
        """Seconds until the next try: as long as a 429 asks for, or else longer with each failure in a row."""
        return self.wait or backoff(failures, 0.1, longest)


def diagnose(cause: error.TelegramError) -> Failed:
    # `do_api_request` reports a refused token as if the method did not exist.
    if isinstance(cause, error.EndPointNotFound) and isinstance(cause.__cause__, error.InvalidToken):
        cause = cause.__cause__
    text = cause.message
    match cause:
        case error.RetryAfter(retry_after=wait):
            return Failed(Trouble.FLOOD, text, wait=wait.total_seconds() if isinstance(wait, timedelta) else wait)
        case error.ChatMigrated(new_chat_id=new):
            return Failed(Trouble.MOVED, text, moved_to=new)
        case error.InvalidToken() if "unauthorized" in text.lower():
            return Failed(Trouble.UNAUTHORISED, text)
        case error.Conflict():
            return Failed(Trouble.CONFLICT, text, wait=1)
        case error.Forbidden():
            return Failed(Trouble.SHUT, text)
        case error.BadRequest():
            meanings = {
                Trouble.UNCHANGED: ("message is not modified",),
                Trouble.UNKNOWN: ("temporary failure",),  # Telegram's DNS look-up of a webhook has failed.
                Trouble.GONE: _GONE,
                Trouble.SHUT: _SHUT,
                Trouble.TOPIC_SHUT: _TOPIC_SHUT,
                Trouble.APP_ADDRESS: ("keyboard button web app",),
            }
            found = (trouble for trouble, signs in meanings.items() if any(sign in text.lower() for sign in signs))
            return Failed(next(found, Trouble.REJECTED), text)
    return Failed(Trouble.UNKNOWN, text)
