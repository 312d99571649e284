"""Why one bid or pass is better than another: the count, and what makes this hand differ from its count."""

from collections.abc import Iterator

from ...rules import Bid, Pass, SeatView, Suit
from ..bidding import after_word, auctions, is_last_word, lowest_bids, number_of
from ..position import NO_SEAT
from ..taught import ACE, JACK, KING, QUEEN, count_hand, jump_height, natural_bids, of_suit, taught_word, to_spare
from .reasons import Contested, Count, Detail, FewTrumps, MayBeCalled, NeedsMore, Point, TooFew, Unguarded

Word = Bid | Pass


def sound_words(view: SeatView) -> list[Word]:
    """The lessons' bid or pass, followed by each other one that looks natural and has a reason to differ."""
    taught, height = taught_word(view), jump_height(view.public)
    least = min(taught.tricks, height) if isinstance(taught, Bid) else 0
    others: list[Word] = [
        Bid(tricks, natural.strain)
        for natural in natural_bids(view)
        if natural.strain.trump is not None or _suits_no_trump(view)
        for tricks in range(max(natural.tricks, least), max(natural.tricks, height) + 1)
    ]
    # A pass must not hide a hand with a trick to spare, nor have the cards dealt again where the lessons would bid.
    if isinstance(taught, Bid) and to_spare(view, taught) < 1 and not is_last_word(auctions(view.public)[-1]):
        others.append(Pass())
    return [taught, *(word for word in others if word != taught and difference(view, word, taught))]


def word_details(view: SeatView, word: Word) -> tuple[Detail, ...]:
    """What speaks for a word, against the lessons' word if it differs, and otherwise against the obvious other one."""
    instead = taught_word(view)
    if word == instead:
        instead = Pass() if isinstance(word, Bid) else _nearest(view)
    return word_contrast(view, word, instead) or _counts(view, word, instead)


def word_contrast(view: SeatView, word: Word, instead: Word) -> tuple[Detail, ...]:
    """The counts of the strains named, and what speaks for `word` rather than `instead`. Empty if nothing does."""
    point = difference(view, word, instead)
    if point is None:
        return ()
    # A reason to go beyond the count follows that count alone.
    beyond = isinstance(word, Bid) and point in _for_a_stretch(view, word)
    return (*_counts(view, word, Pass() if beyond else instead), point)


def difference(view: SeatView, word: Word, instead: Word) -> Detail | None:
    """The weightiest thing that speaks for `word` rather than `instead`."""
    if isinstance(instead, Bid) and _shortfall(view, instead) > _shortfall(view, word):
        return TooFew(instead)
    if isinstance(word, Bid) and _shortfall(view, word):
        shared = list(_for_a_stretch(view, instead)) if isinstance(instead, Bid) else []
        return next((point for point in _for_a_stretch(view, word) if point not in shared), None)
    if isinstance(instead, Pass):
        return _height(view, word) if isinstance(word, Bid) else None
    if isinstance(word, Pass):
        return next(_for_a_pass(view, instead), None)
    if word.strain is instead.strain:
        return Point.NO_HIGHER if word < instead else Point.JUMP if _is_jump(view, word) else None
    return next(_for_a_strain(view, word, instead), None)


def bid_by_others(view: SeatView, suit: Suit) -> bool:
    return any(word.bid and word.seat != view.seat and word.bid.strain.trump is suit for word in view.public.auction)


def _counts(view: SeatView, *words: Word) -> tuple[Count, ...]:
    strains = dict.fromkeys(word.strain for word in words if isinstance(word, Bid))
    return tuple(Count(strain, count_hand(view, strain)) for strain in strains)


def _shortfall(view: SeatView, word: Word) -> float:
    return max(0.0, -to_spare(view, word)) if isinstance(word, Bid) else 0.0


def _nearest(view: SeatView) -> Bid:
    """The bid that the hand comes closest to. One in no trump is always open."""
    return max(natural_bids(view), key=lambda bid: (to_spare(view, bid), bid.strain.trump is not None))


def _suits_no_trump(view: SeatView) -> bool:
    """Whether the hand is fairly balanced, with an ace, and an ace or king in another suit."""
    shortest, second, _, longest = sorted(len(of_suit(view.hand, suit)) for suit in Suit)
    balanced = shortest >= 1 and second >= 2 and longest <= _long(view)
    guarded = {card.suit for card in view.hand if card.rank >= KING}
    return balanced and len(guarded) >= 2 and any(card.rank == ACE for card in view.hand)


def _long(view: SeatView) -> int:
    """The number of cards that make a very long suit."""
    return view.public.hand_size // 2


def _is_jump(view: SeatView, bid: Bid) -> bool:
    return bid not in lowest_bids(view.public) and bid.tricks <= jump_height(view.public)


def _height(view: SeatView, bid: Bid) -> Point:
    """What to say for a bid that the count allows."""
    public = view.public
    if to_spare(view, bid) >= 1 and bid.tricks >= jump_height(public):
        return Point.NO_HIGHER
    if after_word(auctions(public)[-1], number_of(bid)).turn == NO_SEAT:
        return Point.ENOUGH
    if count_hand(view, bid.strain) < jump_height(public) and len(public.auction) < public.players - 1:
        return Point.RISKS_LITTLE
    return Point.JUMP if _is_jump(view, bid) else Point.ENOUGH


def _for_a_stretch(view: SeatView, bid: Bid) -> Iterator[Detail]:
    """What the count leaves out. Length may be worth a whole trick, and anything else half of one."""
    hand, trump, shortfall = view.hand, bid.strain.trump, _shortfall(view, bid)
    if 0 < shortfall <= 1:
        if len(of_suit(hand, trump)) >= _long(view):
            yield Point.LONG_TRUMPS
        headed = (card.suit for card in hand if card.rank >= KING)
        if trump is None and any(len(of_suit(hand, suit)) >= _long(view) - 1 for suit in headed):
            yield Point.LONG_SUIT
    must_stretch = all(to_spare(view, other) < 0 for other in natural_bids(view))
    if shortfall == 0.5:
        if sum(card.rank == JACK or (card.rank == QUEEN and trump is not None) for card in hand) >= 2:
            yield Point.SPARE_HONOURS
        theirs = _their_trump(view)
        if must_stretch and theirs is not None and len(of_suit(hand, theirs)) <= _long(view) - 4:
            yield Point.POOR_DEFENCE
        if trump is None and not must_stretch:
            yield Point.HARD_TO_OUTBID
    if shortfall and must_stretch and is_last_word(auctions(view.public)[-1]):
        yield Point.LAST_WORD


def _for_a_pass(view: SeatView, bid: Bid) -> Iterator[Detail]:
    hand, theirs = view.hand, _their_trump(view)
    if bid.strain.trump is not None and bid_by_others(view, bid.strain.trump):
        yield Contested(bid.strain.trump)
    if len(of_suit(hand, theirs)) >= _long(view) - 2:
        yield Point.GOOD_DEFENCE
    wanted = [
        card for card in hand if (card.rank == ACE if theirs is None else card.rank >= KING and card.suit is theirs)
    ]
    if wanted and view.public.highest:
        yield MayBeCalled(max(wanted))
    yield from _flaws(view, bid)


def _for_a_strain(view: SeatView, bid: Bid, instead: Bid) -> Iterator[Detail]:
    trump, other = bid.strain.trump, instead.strain.trump
    if count_hand(view, bid.strain) > count_hand(view, instead.strain):
        yield Point.HIGHER_COUNT
    if other is not None and bid_by_others(view, other) and not (trump is not None and bid_by_others(view, trump)):
        yield Contested(other)
    if bid.tricks < instead.tricks:
        yield NeedsMore(instead)
    if other is None or trump is None or len(of_suit(view.hand, trump)) > len(of_suit(view.hand, other)):
        yield from _flaws(view, instead)
    if trump is None and bid.tricks == instead.tricks:
        yield Point.HARD_TO_OUTBID


def _flaws(view: SeatView, bid: Bid) -> Iterator[Detail]:
    hand, trump = view.hand, bid.strain.trump
    if trump is None:
        if bare := [suit for suit in Suit if all(card.rank < KING for card in of_suit(hand, suit))]:
            yield Unguarded(min(bare, key=lambda suit: len(of_suit(hand, suit))))
    elif (held := len(of_suit(hand, trump))) <= _long(view) - 2:
        yield FewTrumps(trump, held)


def _their_trump(view: SeatView) -> Suit | None:
    highest = view.public.highest
    return highest.bid.strain.trump if highest and highest.bid else None
