"""The gallery's screens of /addpoints."""

from itertools import cycle, product

from msgspec.structs import replace

from napoleon_tg.scoreboard.ledger import Adjustment
from napoleon_tg.scoreboard.points_list import MOST_LINES, MOST_POINTS, Flaw, Gain, LeftOut, PointsList
from napoleon_tg.screens.scores import added_points, history, points_list

ID = "z" * 10


def added_points_screens(some, title, mark, t):
    people = {number: replace(person, id=number) for number, person in zip(range(1, MOST_LINES), cycle(some))}
    gains = (Gain(1, some[0].name), Gain(1, some[1]), *(Gain(-MOST_POINTS, number) for number in people))
    left_out = tuple(LeftOut(f"{person.name} 3 12", flaw, (1, 2, 3)) for flaw, person in zip(Flaw, cycle(some)))
    listed = PointsList(ID, gains, left_out, repeats=mark.match, maybe_cut=True)
    yield points_list.preview(listed, people, 0, t)
    yield points_list.preview(replace(listed, this_season=True), people, 1, t)
    yield points_list.preview(replace(listed, gains=()), people, 0, t)
    yield points_list.preview(PointsList(ID, gains[:1], left_out[2:3]), people, 0, t)
    yield points_list.confirmed(listed, mark.match, people, t)
    refusals = (points_list.too_many_lines, points_list.too_many_members, points_list.roster_changed, points_list.gone)
    yield from (say(t) for say in (points_list.ask_for_lines, points_list.already_added, *refusals))

    admin = history.admin_name(some[0], t)
    for void, this_season in product((False, True), repeat=2):
        adjustment = Adjustment(0, ID, mark.match, dict.fromkeys(people, -MOST_POINTS), this_season)
        entry = added_points.Entry(adjustment, people, void, mark)
        yield added_points.entry_page(entry, 1, t, private=False)
        yield added_points.question(entry, t)
        yield from (say(entry, admin, t) for say in (added_points.told, added_points.corrected))
        yield added_points.unchanged(t, void=void)
        yield history.history([entry] * history.PAGE_SIZE, t, title=title, group=mark.group, top=99, matches=mark.match)
