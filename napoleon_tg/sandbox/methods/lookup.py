"""Questions about chats and their members, and leaving one."""

from ..errors import Json, bad_request, malformed
from ..groups import Group
from ..members import Member
from ..params import Params
from ..world import World
from .registry import chat_of, method

_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


@method("getChat", "chat_id")
def get_chat(world: World, params: Params) -> Json:
    details = {"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": dict.fromkeys(_GIFTS, False)}
    return chat_of(world, params, "read").to_json() | details


@method("getChatMember", "chat_id user_id")
def get_chat_member(world: World, params: Params) -> Json:
    chat, user_id = chat_of(world, params, "read"), params.integer("user_id")
    if user_id <= 0:
        raise malformed("invalid user_id specified")
    if not isinstance(chat, Group):
        if user_id not in (chat.id, world.bot.id):
            raise bad_request("member not found")
        return Member(world.met[user_id], "member").to_json()
    if chat.hides_members and user_id != world.bot.id and not chat.member(world.bot).is_admin:
        raise bad_request("CHAT_ADMIN_REQUIRED")
    if user_id in chat.members:
        return chat.members[user_id].to_json()
    if user_id not in world.met:
        raise bad_request("user not found")
    return chat.member(world.met[user_id]).to_json()


@method("getChatAdministrators", "chat_id return_bots")
def get_chat_administrators(world: World, params: Params) -> list[Json]:
    chat = chat_of(world, params, "read")
    if not isinstance(chat, Group):
        raise malformed("there are no administrators in the private chat")
    # Anonymous admins may be missing from Telegram's list, so here they always are.
    return [member.to_json() for member in chat.members.values() if member.is_admin and not member.anonymous]


@method("leaveChat", "chat_id")
def leave_chat(world: World, params: Params) -> bool:
    chat = chat_of(world, params, "read")
    if not isinstance(chat, Group):
        raise malformed("chat member status can't be changed in private chats")
    chat.leave(world.bot)
    return True
