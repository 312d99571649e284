"""A user's status and rights in a group."""

from dataclasses import dataclass
from typing import Literal

from .errors import Json
from .messages import User

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]


def _rights(names: str, granted: bool) -> Json:
    return {f"can_{name}": granted for name in names.split()}


_DETAILS: dict[Status, Json] = {
    "administrator": _rights("manage_chat delete_messages restrict_members change_info invite_users", True)
    | _rights("be_edited manage_video_chats promote_members post_stories edit_stories delete_stories", False),
    "restricted": {"is_member": True, "until_date": 0}
    | _rights("send_messages send_audios send_documents send_photos send_videos send_video_notes", False)
    | _rights("send_voice_notes send_polls send_other_messages add_web_page_previews react_to_messages", False)
    | _rights("edit_tag change_info invite_users pin_messages manage_topics", False),
    "kicked": {"until_date": 0},
}


@dataclass(frozen=True, slots=True)
class Member:
    user: User
    status: Status
    anonymous: bool = False

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    @property
    def is_present(self) -> bool:
        return self.status not in ("left", "kicked")

    def to_json(self) -> Json:
        body = {"status": self.status, "user": self.user.to_json()} | _DETAILS.get(self.status, {})
        return body | {"is_anonymous": self.anonymous} if self.is_admin else body
