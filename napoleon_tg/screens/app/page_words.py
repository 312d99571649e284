"""The words that the page needs besides those in a view. A placeholder that is passed on is filled by the page."""

from ..words import Words


def page_words(t: Words) -> dict[str, str]:
    return _cards(t) | _table(t) | _tools(t)


def _cards(t: Words) -> dict[str, str]:
    """A screen reader names cards and bids from these."""
    return {
        "card": t("{rank} of {suit}", rank="{rank}", suit="{suit}"),
        "A": t("ace"),
        "K": t("king"),
        "Q": t("queen"),
        "J": t("jack"),
        "S": t("spades"),
        "C": t("clubs"),
        "D": t("diamonds"),
        "H": t("hearts"),
        "NT": t("no trump"),
        "no_trump": t("NT"),
        "magic_card": t("Magic Card"),
    }


def _table(t: Words) -> dict[str, str]:
    return {
        "alone": t("General, alone"),
        "away": t("away"),
        "bid": t("Bid"),
        "computer": t("computer"),
        "confirm": t("Confirm"),
        "deck": t("The deck"),
        "fewer": t("Fewer tricks"),
        "general": t("General"),
        "in_your_hand": t("In your hand"),
        "is_alone": t("{name} plays alone", name="{name}"),
        "is_secretary": t("{name} is the Secretary", name="{name}"),
        "last_trick": t("Last trick"),
        "led": t("led"),
        "magic": t("Magic"),
        "more_tricks": t("More tricks"),
        "next_deal": t("The next deal is coming."),
        "not_sent": t("That was not sent. Try again when the connection is back."),
        "offline": t("No connection. Trying again…"),
        "on_the_table": t("Cards on the table"),
        "one_trick": t.plural("{n} trick", "{n} tricks", 1),
        "own_cards": t("Your own cards are green."),
        "pass": t("Pass"),
        "players": t("The other players"),
        "secretary": t("Secretary"),
        "takes": t("{name} takes the trick.", name="{name}"),
        "trick_of": t("Trick {number} of {total}", number="{number}", total="{total}"),
        "tricks": t("{count} tricks", count="{count}"),
        "winning": t("winning"),
        "your_bid": t("Your bid"),
        "your_hand": t("Your hand"),
    }


def _tools(t: Words) -> dict[str, str]:
    return {
        "auction": t("Auction"),
        "close": t("Close"),
        "four_colours": t("Four colours"),
        "hint": t("Hint"),
        "in_the_chat": t(
            "The rules, the scoreboard and the settings are in the chat. You can play on there at any time."
        ),
        "menu": t("Menu"),
        "round": t("Round"),
        "score": t("Score"),
        "send": t("Send"),
        "so_far": t("So far"),
        "standings": t("Standings"),
        "tables": t("Tables"),
        "talk": t("Talk"),
        "talk_note": t("The other people at this table will see it."),
        "total": t("Total"),
        "tricks_title": t("Tricks"),
        "two_colours": t("Two colours"),
        "waits_for_you": t("{table} is waiting for you.", table="{table}"),
        "winner_leads": t("(each winner leads the next)"),
        "your_move": t("your move"),
    }
