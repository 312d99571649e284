"""The one way in which a command finds the person that it is about."""

from collections.abc import Callable, Container

from ...scoreboard.finding import Found, find
from ...scoreboard.roster import Member
from ...screens.common.keywords import Keyword
from ...screens.scores import finding
from ...screens.screen import Button
from ...service.scores.ledger_pages import Ledger
from ...table import Person
from ..typed_words import meanings
from ..visit import EarlyAnswer, Visit


def members_meant(visit: Visit, ledger: Ledger, text: str) -> Found:
    """Who is meant by a picked mention, a @username, a name or "me", or with no words by the message replied to.

    The sender, and someone who is picked or replied to, need not be a member yet.
    """
    person = visit.request.picked(text) if text else visit.request.replied_to
    if person:
        return Found((as_member(ledger, person),), exact=True)
    found, sender = find(text, ledger.entries), visit.request.sender
    if sender and not found.exact:
        own = as_member(ledger, sender)
        if meanings(text) == [Keyword.ME] or find(text, {own.number: own}).exact:
            return Found((own,), exact=True)
    return found


def as_member(ledger: Ledger, person: Person) -> Member:
    """Someone who is no member gets the number 0."""
    return ledger.member_of(person.id) or Member(0, person.id).named_as(person)


def choose_member(
    visit: Visit,
    ledger: Ledger,
    text: str,
    button: Callable[[str, Member], Button],
    among: Container[int] | None = None,
    *,
    guess: bool = True,
) -> Member:
    """The one member who is meant. Otherwise the handler ends, and the sender is asked which, or told that none fits.

    `button` makes the button for one of several from its label. `among` holds the user ids that settle a tie, such as
    those at a table. With `guess`, the start of a name is enough if it fits only one member.
    """
    found = members_meant(visit, ledger, text)
    members = [member for member in found.members if among is not None and member.user in among] or found.members
    if not members:
        raise EarlyAnswer(finding.nobody_fits(text, visit.t))
    if len(members) == 1 and (found.exact or (guess and not text.startswith("@"))):
        return members[0]
    visit.reply(finding.which_member(members, button, visit.t), "which member")
    raise EarlyAnswer(None)
