"""A round as text: its deal and its actions, one kind a line. docs/rules.md describes the format."""

from collections.abc import Iterable, Iterator

from .actions import Action, Call, Discard, Pass, Play, parse_bid
from .cards import Cards, parse_card, parse_cards
from .house import HOUSE_RULES, HouseRules
from .play import apply, deal
from .refusals import Refusal
from .state import HAND_SIZES, Phase, Round


class NotationError(ValueError):
    """The text is not a round, or records a move that the rules refuse."""


def write_round(round_: Round) -> str:
    public = round_.public
    in_force = [rule for rule in HOUSE_RULES if rule.is_on(public.house)]
    house = [f"{rule.word}={rule.value(public.house)}" if rule.choices else rule.word for rule in in_force]
    exchanged = public.house.kitty_exchange and public.phase in (Phase.TRICKS, Phase.FINISHED)
    lines = [
        _line("dealer", [public.dealer + 1]),
        _line("house", house),
        *(_line("hand", hand) for hand in round_.deal.hands),
        _line("kitty", round_.deal.kitty),
        _line("auction", [word.bid or Pass() for word in public.auction]),
        _line("call", [] if public.magic is None else [public.magic]),
        _line("discard", round_.kitty if exchanged else []),
        *(_line("trick", trick.cards) for trick in (*public.tricks, public.trick) if trick),
    ]
    return "\n".join(line for line in lines if line)


def read_round(text: str) -> Round:
    """Replays the text through the rules. A `#` starts a comment."""
    dealer, house = 0, HouseRules()
    hands: list[Cards] = []
    round_: Round | None = None
    for number, line in enumerate(text.splitlines(), 1):
        kind, *words = line.partition("#")[0].split() or [""]
        try:
            if not kind:
                continue
            if round_ is not None:
                round_ = _replay(round_, kind, words)
            elif kind == "dealer":
                dealer = _number(" ".join(words)) - 1
            elif kind == "house":
                house = _house(words)
            elif kind == "hand":
                hands.append(parse_cards(" ".join(words)))
            elif kind == "kitty":
                if any(len(hand) != HAND_SIZES.get(len(hands)) for hand in hands):
                    raise ValueError("a deal is four hands of 12 cards, or five of 10")
                deck = [card for hand in (*hands, parse_cards(" ".join(words))) for card in hand]
                round_ = deal(deck, len(hands), dealer, house)
            else:
                raise ValueError(f"{kind!r} cannot come before the kitty")
        except ValueError as error:
            raise NotationError(f"line {number}: {error}") from None
    if round_ is None:
        raise NotationError("a round needs its hands, then its kitty")
    return round_


def _line(kind: str, items: Iterable[object]) -> str:
    words = " ".join(map(str, items))
    return f"{kind} {words}" if words else ""


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ValueError(f"{text!r} is not a number from 1 up")
    return int(text)


def _house(words: list[str]) -> HouseRules:
    house = HouseRules()
    for word in words:
        name, equals, number = word.partition("=")
        rule = next((rule for rule in HOUSE_RULES if (rule.word, bool(rule.choices)) == (name, bool(equals))), None)
        if rule is None:
            raise ValueError(f"{word!r} is not a house rule")
        house = rule.set(house, _number(number) if equals else True)
    return house


def _replay(round_: Round, kind: str, words: list[str]) -> Round:
    if round_.public.phase is Phase.FINISHED and kind == "trick":
        # The last trick has played itself, so its line is optional and only checked.
        if parse_cards(" ".join(words)) != round_.public.tricks[-1].cards:
            raise ValueError("these are not the cards of the last trick")
        return round_
    # Without this check, one card too many or too few would shift every later card to another player.
    if kind == "trick" and (trick := round_.public.trick) and (trick.cards or len(words) > round_.public.players):
        raise ValueError("a trick has one card from each player, and only the last line may have fewer")
    for action in _actions(kind, words):
        after = apply(round_, round_.public.turn or 0, action)
        if isinstance(after, Refusal):
            raise ValueError(f"{action!r} is refused: {after!r}")
        round_ = after
    return round_


def _actions(kind: str, words: list[str]) -> Iterator[Action]:
    if kind == "auction":
        yield from (Pass() if word.lower() == "pass" else parse_bid(word) for word in words)
    elif kind == "call":
        yield Call(parse_card(" ".join(words)))
    elif kind == "discard":
        yield Discard(parse_cards(" ".join(words)))
    elif kind == "trick":
        yield from (Play(parse_card(word)) for word in words)
    else:
        raise ValueError(f"{kind!r} is not an action")
