"""The table of the API's methods, and the helpers that they share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ..chats import Access, Chat
from ..errors import bad_request, malformed
from ..params import Params
from ..world import World

Implementation = Callable[[World, Params], object]
H = TypeVar("H", bound=Implementation)


@dataclass(frozen=True)
class Method:
    name: str
    handler: Implementation
    """Returns the result, or an awaitable of it. A `Message` is returned as such, so that the call can record it."""
    parameters: frozenset[str]
    limited: bool


METHODS: dict[str, Method] = {}
"""The keys are in lower case, since Telegram ignores case."""


def method(name: str, parameters: str = "", *, limited: bool = False) -> Callable[[H], H]:
    def register(handler: H) -> H:
        METHODS[name.lower()] = Method(name, handler, frozenset(parameters.split()), limited)
        return handler

    return register


def chat_of(world: World, params: Params, access: Access) -> Chat:
    if not params.text("chat_id"):
        raise malformed("chat_id is empty")
    chat = world.chats.get(params.chat_id or 0)
    if chat is None:
        raise bad_request("chat not found")
    chat.check(access)
    return chat
