"""The record of one call that the bot made to the API."""

from dataclasses import dataclass, field

from .errors import Json
from .messages import Message


@dataclass(slots=True)
class Call:
    method: str
    time: float
    """When it arrived, on the sandbox's clock."""
    params: Json = field(default_factory=dict)
    chat_id: int | None = None
    status: int = 200
    """0 if the connection was closed without a reply."""
    error: str | None = None
    malformed: bool = False
    fault: str | None = None
    message: Message | None = None
    """The message as this call sent or edited it, even if a fault then hid that from the bot."""

    @property
    def sound(self) -> bool:
        """Whether a phone rang: edits and silent messages make no sound."""
        return self.message is not None and self.message.sound and self.message.edit_date is None
