"""The gallery's screens of /players, and of finding a member."""

from functools import partial

from msgspec.structs import replace

from napoleon_tg.scoreboard.roster import Member, NoJoin
from napoleon_tg.screens.scores import finding, players
from napoleon_tg.screens.scores import player_changes as said
from napoleon_tg.screens.scores.player_buttons import Action, player_button
from napoleon_tg.table.people import FIRST_MADE_UP_ID


def member_screens(people, t):
    first = 99_999_000
    roster = [
        Member(first + n, n % 2 * FIRST_MADE_UP_ID + person.id, person.name, tag="B. (A)" * (n > 9), retired=n % 3 == 0)
        for n, person in enumerate(people * 6)
    ]
    member, entry, admin, typed = replace(roster[0], nickname=people[2].name), roster[1], people[3], people[4].name
    for members in ([], roster[:1], roster):
        for page in (players.member_list, players.pick_to_manage, players.pick_own, partial(players.pick_same, entry)):
            yield page(members, 0, t)
    yield from (players.card(each, roster[1::2], t) for each in (member, entry))
    yield finding.which_member(roster, lambda label, each: player_button(label, Action.STATS, each), t)
    yield said.added(roster, roster, t)
    yield said.renamed(roster[0], member, admin, t)
    yield from (said.retired(each, admin, t) for each in (member, entry))
    yield said.erased(None, t)
    yield said.joined(entry, roster[0], member, admin, t)
    yield said.separated(entry, member, admin, t)
    yield from (said.no_join(why, entry, member, t) for why in NoJoin)
    yield from (
        say(entry, member, t) for say in (said.join_question, said.claim, said.declined, said.separate_question)
    )
    for say in (said.ask_for_name, said.erase_question, said.not_a_member, said.erases_themselves, said.name_is_taken):
        yield say(member, t)
    yield from (say(typed, t) for say in (said.on_telegram, said.bad_name, finding.nobody_fits))
    yield from (say(t) for say in (said.ask_for_names, said.claim_sent, said.entry_has_changed, said.roster_is_full))
