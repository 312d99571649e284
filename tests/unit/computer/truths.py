"""For each kind of detail, a check that its sentence is true. They work on plain cards, apart from the code's own."""

from napoleon_tg.computer.advice import reasons
from napoleon_tg.computer.advice.reasons import Point
from napoleon_tg.rules import DECK, RANKS, Bid, Pass, Strain, Suit, legal_bids, legal_cards, winning_card

TEN, JACK, QUEEN, KING, ACE = range(len(RANKS) - 5, len(RANKS))


def held(view, suit):
    return [card for card in view.hand if card.suit is suit]


def count(view, strain):
    """The count, as the page "How to bid" words it."""
    public, ranks = view.public, [card.rank for card in view.hand]
    tricks = {4: 4, 5: 2.5}[public.players] + public.house.kitty_exchange * {4: 1, 5: 0.5}[public.players]
    high = sum(rank >= KING for rank in ranks)
    if strain is Strain.NO_TRUMP:
        tricks += high + ranks.count(QUEEN) / 2
    else:
        short = [suit for suit in Suit if suit is not strain.trump and len(held(view, suit)) < 2]
        tricks += (len(held(view, strain.trump)) + high + len(short)) / 2
    return min(tricks, public.hand_size)


def allows(view, word):
    return isinstance(word, Bid) and count(view, word.strain) >= word.tricks


def was_bid(view, suit):
    return any(word.bid.strain.trump is suit for word in view.public.auction if word.bid and word.seat != view.seat)


def has_no_ace_or_king(view, suit):
    return all(card.rank < KING for card in held(view, suit))


def true_of_a_word(view, word, detail, details):
    """`details` is all that is said. The last count in it is the one to which "That" and "But" refer."""
    public, hand = view.public, view.hand
    counts = [each for each in details if isinstance(each, reasons.Count)]
    about, theirs = counts[-1].strain, public.highest and public.highest.bid.strain
    is_stretch = isinstance(word, Bid) and not allows(view, word) and about is word.strain
    is_declined = word == Pass() or about is not word.strain
    match detail:
        case reasons.Count(strain, tricks):
            return tricks == count(view, strain)
        case reasons.TooFew(bid):
            return bid.strain is about and bid != word and bid in legal_bids(public) and not allows(view, bid)
        case reasons.NeedsMore(bid):
            return is_declined and bid.strain is about and bid.tricks > word.tricks
        case reasons.MayBeCalled(card):
            wanted = card.rank == ACE if theirs is Strain.NO_TRUMP else card.suit is theirs.trump and card.rank >= KING
            return word == Pass() and card in hand and wanted
        case reasons.Contested(suit):
            return is_declined and suit is about.trump and was_bid(view, suit)
        case reasons.FewTrumps(suit, number):
            return is_declined and suit is about.trump and len(held(view, suit)) == number <= 4
        case reasons.Unguarded(suit):
            return is_declined and about is Strain.NO_TRUMP and has_no_ace_or_king(view, suit)
        case Point.ENOUGH:
            return allows(view, word)
        case Point.HIGHER_COUNT:
            return counts[0].strain is word.strain and counts[0].tricks > counts[1].tricks
        case Point.HARD_TO_OUTBID:
            return word.strain is Strain.NO_TRUMP
        case Point.JUMP:
            highest = {4: 7, 5: 6}[public.players] + public.house.kitty_exchange
            return Bid(word.tricks - 1, word.strain) in legal_bids(public) and word.tricks <= highest
        case Point.RISKS_LITTLE:
            low = word.tricks < {4: 7, 5: 6}[public.players] + public.house.kitty_exchange
            return low and allows(view, word) and len(public.auction) < public.players - 1
        case Point.NO_HIGHER:
            return count(view, word.strain) >= word.tricks + 1
        case Point.LONG_TRUMPS:
            return is_stretch and 2 * len(held(view, word.strain.trump)) >= public.hand_size
        case Point.LONG_SUIT:
            return is_stretch and word.strain is Strain.NO_TRUMP and any(len(held(view, suit)) >= 4 for suit in Suit)
        case Point.SPARE_HONOURS:
            uncounted = (JACK,) if word.strain is Strain.NO_TRUMP else (JACK, QUEEN)
            return is_stretch and sum(card.rank in uncounted for card in hand) >= 2
        case Point.POOR_DEFENCE:
            return is_stretch and theirs.trump is not None and len(held(view, theirs.trump)) <= 2
        case Point.GOOD_DEFENCE:
            return word == Pass() and len(held(view, theirs.trump)) > public.hand_size / 4
        case Point.LAST_WORD:
            return is_stretch and not public.highest and len(public.auction) == public.players - 1
    return False


def true_of_a_call(view, card, detail):
    public, hand, suit = view.public, view.hand, held(view, card.suit)
    top_trumps = [each for each in DECK if each.suit is public.trump and each.rank >= QUEEN]
    match detail:
        case Point.TOP_TRUMPS_HELD:
            return sum(each in hand for each in top_trumps if each.rank >= KING) == 2
        case Point.THIRD_TRUMP:
            return [each for each in top_trumps if each not in hand] == [card]
        case Point.LOW_CALL | Point.ANY_LOW:
            return card.rank <= TEN and card not in hand
        case Point.OWN_LONG_SUIT:
            return all(len(suit) >= len(held(view, other)) for other in Suit)
        case Point.NEEDS_NO_PARTNER:
            return card in hand and count(view, public.contract.bid.strain) > public.contract.bid.tricks
        case Point.NEEDS_PARTNER:
            return card not in hand
        case reasons.StrongPartner(named):
            return named is card.suit and card not in hand and was_bid(view, named)
        case reasons.Promotes(own):
            higher = [each for each in DECK if each.suit is own.suit and each > own and each not in hand]
            return own in hand and higher == [card]
        case reasons.PromotesNothing(other):
            return other != card and all(own.rank != other.rank - 1 for own in held(view, other.suit))
        case reasons.CoversLosers(named):
            return named is card.suit and card not in hand and suit and has_no_ace_or_king(view, named)
    return False


def true_of_a_card(view, card, detail):
    public, table, hand, trump = view.public, view.public.trick.cards, view.hand, view.public.trump
    seen = {*hand, *(view.kitty or ()), *(each for seat in range(public.players) for each in public.played_by(seat))}
    plain = [each for each in hand if each != public.magic]

    def unseen(own):
        return [other for other in DECK if other not in seen and other.suit is own.suit]

    def over(own):
        return [other for other in unseen(own) if other > own or other == public.magic]

    def length(suit):
        return sum(each.suit is suit for each in hand)

    ahead = [own for own in legal_cards(view) if table and winning_card((*table, own), trump, public.magic) == own]
    match detail:
        case Point.LOWEST_TO_FOLLOW:
            return card == min(held(view, table[0].suit))
        case Point.LOWEST_BUT_MAGIC:
            return held(view, table[0].suit) and sorted(held(view, table[0].suit))[:2] == [public.magic, card]
        case Point.LAST_OF_SUIT:
            return length(card.suit) == 1 and card.suit is not trump and length(trump) > 0 and unseen(card)
        case Point.LOWEST:
            return card.rank == min(each.rank for each in hand)
        case Point.LOWEST_BUT_TRUMPS:
            return card.suit is not trump and card.rank == min(each.rank for each in hand if each.suit is not trump)
        case Point.KEEPS_WINNERS:
            return all(each.suit is trump or not over(each) for each in plain if each != card)
        case Point.CHEAPEST_WINNER:
            return card == min(own for own in ahead if own != public.magic)
        case Point.ONLY_WINNER:
            return ahead == [card]
        case Point.UNBEATEN:
            return not over(card)
        case Point.SEEKS_SECRETARY:
            return not table and view.seat == public.contract.general and public.magic in unseen(card)
        case Point.LONGEST:
            return length(card.suit) >= 3 and all(length(card.suit) >= length(each.suit) for each in hand)
        case reasons.Outranked(by):
            return by == sum(other > card for other in unseen(card)) > 0
        case reasons.KeepsEqual(kept):
            return kept in plain and kept != card and kept.suit is card.suit and over(kept) == over(card)
        case reasons.DrivesOut(high, own):
            return not table and own in hand and own != card and own.suit is card.suit and over(own) == [high]
    return False
