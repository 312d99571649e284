"""Holds one board or panel against the cards that were dealt."""

import re

from .referee import faces, moment

_ROLE = re.compile(r"^You (?:are the (?:General, alone|General|Secretary)|defend)", re.MULTILINE)
_KITTY = re.compile(r"^(?:Kitty|Put back):", re.MULTILINE)
_SIDES = re.compile(r"🤝|\balone\b|\d+ to go")
_MADE_OR_FAILED = re.compile(r"bid \d+ · (made|failed)")
# A General is told of their own position: in the role, and when they weigh a call. A crowded panel warns more briefly.
_OWN_POSITION = re.compile(
    r"^(?:You are the General, alone 🤫|⚠️ (?:You hold it yourself|Yours, so).*|It takes any trick\..*)", re.MULTILINE
)
_TRICK_SO_FAR = re.compile(r"^\d+\. .*", re.MULTILINE)


def check_screen(message, played):
    reader, text = message.chat_id, message.text
    assert reader < 0 or reader in played.users, f"A panel went to a stranger:\n{message}"
    assert reader > 0 or not (_ROLE.search(text) or _KITTY.search(text)), f"The group was shown a role:\n{message}"
    if now := moment(text):
        shown, trick = faces(str(message)), now[1]
    elif so_far := _TRICK_SO_FAR.findall(text):
        # The page leaves out the trick in play, but its last line knows of it.
        assert faces("\n".join(so_far)) <= played.known(None, len(so_far)), f"A hidden card was shown:\n{message}"
        shown, trick = set(), len(so_far) + 1
    else:
        # A bid reads like a card, and the General may call any: before the tricks, only hands are checked.
        shown = faces("\n".join(line for line in text.splitlines() if line[:1] in "♠♣♦♥♤♧"))
        trick = int("\nAuction\n" in text)
    assert shown <= played.known(reader, trick), f"A hidden card was shown:\n{message}"
    public = _OWN_POSITION.sub("", text) if reader == played.users[played.general] else text
    assert played.revealed(trick) or not _SIDES.search(public), f"The sides were given away:\n{message}"
    if (claim := _MADE_OR_FAILED.search(text)) and not played.revealed(trick):
        assert played.outcomes(trick - 1) == {claim[1] == "made"}, f"The public view does not prove it:\n{message}"
    if role := _ROLE.search(text):
        assert role[0] == _role_of(reader, played), f"The role is another's:\n{message}"
    marked = faces(" ".join(button.text for button in message.buttons if "✨" in button.text))
    assert marked <= {played.magic}, f"Another card is marked as the Magic Card:\n{message}"
    assert not marked or played.holder(played.magic) == played.users.index(reader), f"It is not theirs:\n{message}"


def _role_of(user, played):
    seat, partner = played.users.index(user), played.holder(played.magic)
    if seat == played.general:
        return "You are the General, alone" if partner in (None, seat) else "You are the General"
    return "You are the Secretary" if seat == partner else "You defend"
