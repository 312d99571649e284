"""/freeseat with a name after it, or in a reply."""

from napoleon_tg.store.documents import TABLE


async def test_a_name_outweighs_a_reply_and_frees_that_seat_after_a_question(desk):
    names = (("Ann", None), ("Carla", None), ("Brunò", None), ("Marco", "Conti"), ("Marco", "Neri"))
    ann, carla, bruno, *_ = people = [desk.person(*name) for name in names]
    group = await desk.group(people)
    await desk.table(people, group=group)
    (key,) = await desk.keys(TABLE.prefix)

    async def barred():
        return list((await desk.get(TABLE, key.partition(":")[2])).barred)

    async def in_reply(text):
        return await desk.ask(ann, text, group, reply_to=carla.send("Bruno has gone", group))

    for unknown in ("Zeno", "🌸"):
        assert f"nobody here called {unknown}" in (await in_reply(f"/kick {unknown}")).text
    both = await in_reply("/libera marco")
    assert sorted(button.text for button in both.buttons) == ["Cancel", "Marco C.", "Marco N."]
    question = await in_reply("/kick bruno")
    assert "Free Brunò's seat?" in question.text
    assert "Only an admin" in (await desk.tap(carla, "Confirm", question)).text
    assert await barred() == []

    await desk.tap(ann, "Confirm", question)
    assert await barred() == [bruno.id]
    assert "no seat" in (await in_reply("/freeseat Bruno")).text
    question = await in_reply("/freeseat now")
    assert "Free Carla's seat?" in question.text and await barred() == [bruno.id]
    await desk.tap(ann, "Confirm", question)
    assert await barred() == [bruno.id, carla.id]
