"""What the app says when it has no table to show, or refuses a request."""

from ..words import Words


def no_table(t: Words) -> str:
    return t("You are not playing now. Send /new in your group, or try a practice.")


def no_cards_yet(t: Words) -> str:
    return t("Your cards come here as soon as they are dealt.")


def start_first(t: Words) -> str:
    return t("First open my private chat and press Start, so that I can write to you.")


def reopen(t: Words) -> str:
    return t("Close this, and open it again from your panel in the chat.")


def not_your_table(t: Words) -> str:
    return t("You have no seat at this table.")


def too_fast(t: Words) -> str:
    return t("That was too much at once. Wait a moment.")


def unavailable(t: Words) -> str:
    return t("The bot cannot answer just now. Your game is safe.")


def unreadable(t: Words) -> str:
    return t("I could not read that. Close this, and open it again.")
