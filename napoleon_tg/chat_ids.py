"""What kind of chat a Telegram chat id belongs to. A private chat has the same id as its user."""

_SUPERGROUPS = -(10**12)


def is_private(chat: int) -> bool:
    return chat > 0


def is_group(chat: int) -> bool:
    return not is_private(chat)


def is_basic_group(chat: int) -> bool:
    """Whether this is a group that can still become a supergroup, which would give it a new id."""
    return is_group(chat) and chat >= _SUPERGROUPS


def number_in_links(supergroup: int) -> int:
    return _SUPERGROUPS - supergroup
