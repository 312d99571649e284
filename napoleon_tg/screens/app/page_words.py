"""The words that the page needs besides those in a view."""

from ..words import Words


def page_words(t: Words) -> dict[str, str]:
    return {
        "back": t("Back"),
        "confirm": t("Confirm"),
        "pass": t("Pass"),
        "score": t("Score"),
        "so_far": t("So far"),
    }
