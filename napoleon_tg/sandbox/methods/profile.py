"""The bot's profile: its account, descriptions and command menus."""

import re

from ..errors import Json, malformed
from ..messages import present
from ..params import Params
from ..world import World
from .registry import chat_of, method

_WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


@method("getMe")
def get_me(world: World, params: Params) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": world.can_join_groups,
        "can_read_all_group_messages": not world.privacy_mode,
        "supports_inline_queries": False,
    }


def _language(params: Params) -> str:
    language = params.text("language_code")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise malformed("invalid language code specified")
    return language


def _menu_key(world: World, params: Params) -> tuple[str, int, int, str]:
    scope = Params(params.object("scope") or {"type": "default"})
    kind = scope.text("type")
    if kind not in _WIDE_SCOPES + _CHAT_SCOPES:
        raise malformed("can't parse BotCommandScope: Unsupported type specified")
    chat_id = chat_of(world, scope, "read").id if kind in _CHAT_SCOPES else 0
    if chat_id > 0 and kind != "chat":
        raise malformed("can't use specified scope in private chats")
    return kind, chat_id, scope.integer("user_id"), _language(params)


@method("setMyCommands", "commands scope language_code")
def set_my_commands(world: World, params: Params) -> bool:
    commands = [Params(command) for command in params.array("commands", of=dict) or ()]
    if len(commands) > 100:
        raise malformed("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command.text("command")):
            raise malformed("BOT_COMMAND_INVALID")
        if not 1 <= len(command.text("description").strip()) <= 256:
            raise malformed("BOT_COMMAND_DESCRIPTION_INVALID")
    world.menus[_menu_key(world, params)] = [
        present(command=command.text("command"), description=command.text("description")) for command in commands
    ]
    return True


@method("getMyCommands", "scope language_code")
def get_my_commands(world: World, params: Params) -> list[Json]:
    return world.menus.get(_menu_key(world, params), [])


def _in_language(world: World, texts: dict[str, str], params: Params) -> str:
    return texts.get(_language(params)) or (texts.get("", "") if world.description_falls_back else "")


@method("getMyDescription", "language_code")
def get_my_description(world: World, params: Params) -> Json:
    return {"description": _in_language(world, world.descriptions, params)}


@method("getMyShortDescription", "language_code")
def get_my_short_description(world: World, params: Params) -> Json:
    return {"short_description": _in_language(world, world.short_descriptions, params)}


@method("setMyDescription", "description language_code")
def set_my_description(world: World, params: Params) -> bool:
    if len(description := params.text("description")) > 512:
        raise malformed("BOT_DESC_INVALID")
    world.descriptions[_language(params)] = description
    return True


@method("setMyShortDescription", "short_description language_code")
def set_my_short_description(world: World, params: Params) -> bool:
    if len(description := params.text("short_description")) > 120:
        raise malformed("BOT_SHARETEXT_INVALID")
    world.short_descriptions[_language(params)] = description
    return True
