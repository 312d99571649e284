"""Random rounds for property tests, and a way to move the cards that a reader cannot know."""

from itertools import product

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import (
    DECK,
    Call,
    Discard,
    HouseRules,
    Pass,
    Phase,
    Play,
    Round,
    apply,
    check,
    deal,
    in_order,
    legal_bids,
    legal_cards,
)

ALL_HOUSE_RULES = (
    *(
        HouseRules(kitty_exchange=exchange, pass_is_final=final, minimum_bid=minimum, magic_any_time=any_time)
        for exchange, final, minimum, any_time in product((False, True), (False, True), (1, 6), (False, True))
    ),
    HouseRules(always_partner=True),
    HouseRules(kitty_exchange=True, magic_any_time=True, always_partner=True),
)
_QUICK = (HouseRules(), ALL_HOUSE_RULES[-1])
HOUSE_RULE_CASES = [
    pytest.param(house, id=f"house{number}", marks=() if house in _QUICK else pytest.mark.slow)
    for number, house in enumerate(ALL_HOUSE_RULES)
]
"""The same for `parametrize`. The quick lane tries only the standard rules and the last mixture."""


def random_action(view, rng):
    """A legal action for the seat on turn. Auctions are short, and end near a number of tricks that can be made."""
    public = view.public
    match public.phase:
        case Phase.AUCTION:
            bids = legal_bids(public)
            plausible = [bid for bid in bids if bid.tricks >= public.hand_size // 2 - 1][:8]
            return rng.choice(plausible) if plausible and rng.random() < (0.25 if public.highest else 0.6) else Pass()
        case Phase.CALL:
            return rng.choice([call for call in map(Call, DECK) if check(view, call) is None])
        case Phase.EXCHANGE:
            return Discard(tuple(rng.sample([card for card in view.hand if card != public.magic], public.kitty_size)))
    return Play(rng.choice(legal_cards(view)))


def random_rounds(rng, players, house=None):
    """Every state of one random round, from the deal to the end. Now and then, everyone passes."""
    round_ = deal(rng.sample(DECK, len(DECK)), players, rng.randrange(players), house)
    yield round_
    while (seat := round_.public.turn) is not None:
        round_ = apply(round_, seat, random_action(round_.view(seat), rng))
        assert isinstance(round_, Round), round_
        yield round_


def move_hidden(round_, reader, rng):
    """The same round as far as the seat `reader` can tell, or the group for None, with all other cards reshuffled.

    The result could really have been played: nobody gets a suit that they have shown to be out of, and the Magic
    Card is never among the discards, so it replays from its notation. A finished round has no secrets left,
    and comes back as it is.
    """
    public = round_.public
    if public.phase is Phase.FINISHED:
        return round_
    piles = [list(pile) for pile in (*round_.hands, round_.kitty)]
    kitty = public.players
    knows_kitty = reader is not None and round_.view(reader).kitty is not None
    hidden = [pile for pile in range(len(piles)) if pile != reader and not (pile == kitty and knows_kitty)]
    barred = [*(_cannot_hold(public, seat) for seat in range(public.players)), set()]
    exchanged = public.house.kitty_exchange and public.magic is not None
    if exchanged:
        barred[kitty] = {public.magic}
    elif public.house.always_partner and public.magic is not None:
        barred[public.contract.general].add(public.magic)

    # Swaps keep the deal possible at every step, where dealing afresh could run into a dead end.
    places = [(pile, index) for pile in hidden for index in range(len(piles[pile]))]
    for here, i in places * 4:
        there, j = rng.choice(places)
        if piles[here][i] not in barred[there] and piles[there][j] not in barred[here]:
            piles[here][i], piles[there][j] = piles[there][j], piles[here][i]

    dealt = [[*piles[seat], *public.played_by(seat)] for seat in range(public.players)]
    dealt_kitty = piles[kitty]
    if exchanged:
        general = public.contract.general
        held = dealt[general] + piles[kitty]
        # Where the General may not call their own card, one that they hold has come with the kitty.
        came = [card for card in held if card == public.magic and public.house.always_partner]
        rest = rng.sample([card for card in held if card not in came], public.kitty_size - len(came))
        dealt_kitty = round_.deal.kitty if reader == general else came + rest
        dealt[general] = [card for card in held if card not in dealt_kitty]
    return replace(
        round_,
        deal=replace(round_.deal, hands=tuple(map(in_order, dealt)), kitty=in_order(dealt_kitty)),
        hands=tuple(map(in_order, piles[:kitty])),
        kitty=in_order(piles[kitty]),
    )


def _cannot_hold(public, seat):
    """The cards that this seat's plays have shown the whole table it does not have."""
    void = set()
    for number, trick in enumerate((*public.tricks, public.trick) if public.trick else public.tricks):
        card = public.card_of(trick, seat)
        if card is None:
            continue
        if seat != trick.leader:
            if card.suit is not trick.cards[0].suit and not (public.house.magic_any_time and card == public.magic):
                void.add(trick.cards[0].suit)
        elif number == 0 and card.suit is not public.trump:
            void.add(public.trump)
    return {card for card in DECK if card.suit in void}
