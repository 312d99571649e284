"""A start link can be forwarded, kept, or typed by anyone."""

from tests.support.club import together
from tests.support.players import cards

FOR_MEMBERS = "for the members of its group"


async def test_a_link_seats_only_who_tapped_join_or_is_a_confirmed_member(club, telegram):
    async def answer_to(person, link):
        answer = await person.chat.expect(after=person.follow(link))
        return (await person.chat.expect(after=answer) if "New to Napoleon?" in answer.text else answer).text

    def link_of(table):
        return table.lobby.button("First time").url

    async def forwarded_used_late_or_garbled():
        people, (ed, flo) = club.people(), (telegram.person("Ed"), telegram.person("Flo"))
        table = await club.lobby(people, seated=people[:3])
        link = link_of(table)
        assert FOR_MEMBERS in await answer_to(flo, link)
        for garbled in (link[:-1], link + "x" * 20, link.replace("=j", "=x"), link.partition("=")[0] + "=_-"):
            assert "no open table" in await answer_to(telegram.person("Gus"), garbled)
        assert "You have a seat" in await answer_to(people[3], link)
        table.add(people[3])
        await table.start()

        table.group.join(ed)
        assert "already begun" in await answer_to(ed, link)
        for kind in "jsh":
            assert FOR_MEMBERS in await answer_to(flo, link.replace("=j", f"={kind}"))
        assert "no longer stored" in await answer_to(flo, link.replace("=j", "=r") + "-1")
        assert "auction" in await answer_to(people[0], link), "A player's own link brings their cards"
        await club.finish(table)
        assert "closed" in await answer_to(ed, link)
        assert FOR_MEMBERS in await answer_to(flo, link.replace("=j", "=r") + "-1")
        assert not any(cards(message) or message.photo for person in (ed, flo) for message in person.chat.messages)

    async def telegram_will_not_confirm_members():
        ann, bo, cy = club.people(3)
        table = await club.lobby([ann, bo, cy], seated=[])
        table.group.hides_members = True
        assert FOR_MEMBERS in await answer_to(bo, link_of(table))
        assert "You have a seat" in (await bo.tap(table.lobby, "Join")).text
        await table.seat(cy)
        await table.wait_for(lambda: "1. Bo\n2. Cy" in table.lobby.text)

    async def tapped_join_and_then_left_the_group():
        ann, bo = club.people(2)
        table = await club.lobby([ann, bo], seated=[])
        link = (await bo.tap(table.lobby, "Join")).url
        await table.wait_for(lambda: "Joining: Bo" in table.lobby.text)
        table.group.leave(bo)
        assert FOR_MEMBERS in await answer_to(bo, link)
        await table.wait_for(lambda: "Bo" not in table.lobby.text)

    async def the_lobby_fills_up_on_the_way():
        *early, slow, quick = people = [club.telegram.person(f"Player {number}") for number in range(16)]
        table = await club.lobby(people, seated=early)
        link = (await slow.tap(table.lobby, "Join")).url
        await table.seat(quick)
        assert "full" in await answer_to(slow, link)

    await together(
        forwarded_used_late_or_garbled,
        telegram_will_not_confirm_members,
        tapped_join_and_then_left_the_group,
        the_lobby_fills_up_on_the_way,
    )
