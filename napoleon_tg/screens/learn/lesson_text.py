"""What the lessons say. Cards and names are those of table/lessons.py."""

from typing import NamedTuple

from ...table.lessons import Lesson
from ..words import Words


class Wording(NamedTuple):
    rule: str
    task: str
    praise: str


def title(lesson: Lesson, t: Words) -> str:
    return {
        Lesson.TRICKS: t("Tricks"),
        Lesson.TRUMPS: t("Trumps"),
        Lesson.MAGIC_CARD: t("Magic Card"),
        Lesson.DEFENDING: t("Defence"),
        Lesson.BIDDING: t("Auction"),
    }[lesson]


def wordings(t: Words) -> list[Wording]:
    """The wording of each exercise, in the order of `EXERCISES`."""
    return [
        Wording(
            t(
                "Each player plays one card: that is a <b>trick</b>. Ney began with a ♣️, so you must "
                "<b>follow suit</b>: play a ♣️ too."
            ),
            t("The ace is high, so you cannot win. Tap your lowest ♣️."),
            t("The highest ♣️ takes the trick. The number beside a name counts that player's tricks."),
        ),
        Wording(
            t("Whoever takes a trick plays first to the next: they <b>lead</b>.\nHigh to low: A K Q J 10 … 2."),
            t("Take this trick."),
            t("Your K♣️ is the highest ♣️. The trick is yours, and you would lead the next."),
        ),
        Wording(
            t("One suit is the <b>trump</b>, here ♥️. It beats all other suits. But following suit comes first."),
            t("Play a card that is allowed."),
            t("You had a ♠️, so you had to play it. In a match too, the cards that you may play are lit up."),
        ),
        Wording(
            t("With no ♠️ left, you may play any card. Davout has none either, and has played a trump."),
            t("Take the trick, as cheaply as you can."),
            t("The highest trump takes the trick, and your Q♥️ is saved for another."),
        ),
        Wording(
            t(
                "Ney, the <b>General</b> 🎩, has called A♠️ as the <b>Magic Card</b> ✨. "
                "You hold it, so you are Ney's secret partner."
            ),
            t("Ney is winning. Waste nothing."),
            t("Ney's tricks count for you both: together you need 8. Not even Ney knows yet that you are partners."),
        ),
        Wording(
            t("The Magic Card beats every card, even a trump. It must follow suit like any other."),
            t("Davout has trumped. Take the trick."),
            t("Now everyone knows that you are the <b>Secretary</b> 🤝. Together you have 3 tricks, with 5 to go."),
        ),
        Wording(
            t("Ney 🎩 and Davout 🤝 need 10 of the 12 tricks. You and Murat <b>defend</b>: 3 tricks stop them."),
            t("See who is winning. Waste nothing."),
            t("Murat's tricks are as good as yours. That makes 2, and you still have your A♣️."),
        ),
        Wording(
            t("The defence has 2 tricks, and needs one more. This time the General is winning."),
            t("Make the bid fail."),
            t("With 3 for the defence, they can take 9 at most. The bid fails, and each defender wins 2 points."),
        ),
        Wording(
            t(
                "A <b>bid</b> names tricks and a trump, or no trump (NT).\n"
                "Count 4 for a partner. Add ½ for each trump, each ace or king, and each suit of under two cards."
            ),
            t("Outbid Ney, within your count."),
            t(
                "4 for a partner, 2½ for 5 trumps and 1½ for A♥️ K♥️ A♠️ make 8. The highest bidder is the General, and "
                "calls the Magic Card."
            ),
        ),
        Wording(
            t(
                "A bid must beat the last: more tricks, or as many in a higher suit. Low to high: ♠️ ♣️ ♦️ "
                "♥️, no trump (NT)."
            ),
            t("Ney has outbid you. Go on, or pass?"),
            t("Your hand counts 8, not 9. A General who falls short pays 3 points or more, so let Ney try."),
        ),
    ]
