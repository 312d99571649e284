"""/learn, through the real bot."""

from napoleon_tg.screens import words
from tests.support.club import said, side_by_side, together
from tests.support.menus import ask
from tests.support.waiting import until

# A wrong move, something that its explanation names, and the right move.
COURSE = [
    ("K♣", "A♣", "3♣"),
    ("9♣", "Q♣", "K♣"),
    ("Q♥", "♠", "9♠"),
    ("4♥", "9♥", "10♥"),
    ("A♠", "K♠", "4♠"),
    ("7♠", "8♥", "A♠"),
    ("A♣", "K♣", "2♣"),
    ("8♠", "Q♠", "A♠"),
    ("8♠", "7", "8♥"),
    ("9♥", "8", "Pass"),
]
WORDS = {
    "en": ("Lesson {} of 5", "Taken back", "Right.", "Continue", "ready to play", "Your turn"),
    "it": ("Lezione {} di 5", "Mossa annullata", "Giusto.", "Continua", "Ora puoi giocare", "Tocca a te"),
}
OFFER = "📚"


async def test_a_newcomer_finishes_the_lessons_with_wrong_doubled_and_stale_taps(empty_club, telegram, bot):
    async def begin(language):
        person = telegram.person("Ann", language_code=language)
        greeting = await person.chat.expect(button=OFFER, after=person.send("/start"))
        command = words(language)("/learn")
        await until(lambda: command[1:] in person.menu())
        assert command in (await ask(person, "/help")).text
        await person.tap(greeting, OFFER)
        return person, language, await person.chat.expect(WORDS[language][0].format(1))

    async def finish(person, language, first):
        heading, taken_back, right_, onward, ready, your_turn = WORDS[language]
        chat, question = person.chat, first

        async def doubled(message, label, then):
            for answer in [person.tap(message, label), person.tap(message, label)]:
                assert not (await answer).text
            return await chat.wait_for(lambda: then(chat.by_id[first.id].text) and chat.by_id[first.id])

        for number, (wrong, named, right) in enumerate(COURSE):
            assert heading.format(number // 2 + 1) in question.text
            refusal = await person.tap(question, wrong)
            assert refusal.alert and named in refusal.text and taken_back in refusal.text
            assert right in (await person.tap(question, "💡")).text
            assert chat.by_id[first.id].text == question.text

            answer = await doubled(question, right, lambda text: right_ in text)
            assert onward in (await person.tap(answer, wrong)).text
            question = await doubled(answer, onward, lambda text: right_ not in text)
        assert ready in question.text

        assert taken_back in (await person.tap(first, COURSE[0][0])).text
        for made_up in ("11", "10/pass", "-1", "0/play XX", "0/bid 99S", "8/play AS", "0/call AS", "٣", ""):
            assert (await person.tap_data(first, f"1:lesson:::{made_up}")).text, made_up
        assert chat.by_id[first.id].text == question.text
        # A phone that still shows an old exercise gets that one's answer.
        assert heading.format(1) in (await doubled(first, COURSE[0][2], lambda text: right_ in text)).text
        await doubled(answer, onward, lambda text: ready in text)
        assert len(chat.bot_messages) == 3, "the greeting, the help, and one message for all the lessons"
        await person.tap(question, question.buttons[0])
        await chat.expect(your_turn, button="💡")

    learners = await side_by_side(begin, WORDS)
    await empty_club.settled()
    await bot.restart()
    await side_by_side(finish, learners)


async def test_the_lessons_are_offered_once_whichever_way_a_newcomer_comes(empty_club, telegram):
    club = empty_club

    def offers(person):
        return [message for message in person.chat.bot_messages if message.find(OFFER)]

    async def by_joining():
        ann, bo = club.people(2)
        await club.lobby([ann, bo], seated=[bo])
        await bo.chat.expect("You have a seat")
        assert offers(bo) == bo.chat.bot_messages and len(offers(bo)) == 1, "it is a button on the welcome"

    async def too_late_or_to_take_over():
        table = await club.lobby(command="/new 2")
        link, (ed, flo) = table.lobby.button("First time").url, [telegram.person(name) for name in ("Ed", "Flo")]
        await table.start()
        for person in (ed, flo):
            table.group.join(person)
        for _ in range(2):
            await ed.chat.expect("already begun", after=ed.follow(link))

        mover = await table.play_to("bid")
        lesson = await ask(mover.person, "/learn", expect="Lesson 1")
        await mover.chat.expect("Your turn", after=lesson)

        table.after(mover)[0].person.send("/leave")
        await flo.tap(await table.group.expect(button="Take over a seat"), "Take over a seat")
        await flo.chat.expect("take over from", after=flo.send("/start"))
        assert [len(offers(person)) for person in (ed, flo)] == [1, 1]

    async def from_the_group():
        (ann,) = club.people(1)
        offer = await ask(ann, "/learn 3", telegram.group("Card night", [ann]), expect="New to Napoleon?")
        await ann.chat.expect("Lesson 3 of 5", after=ann.follow(offer.button(OFFER).url))
        await ask(ann, "/learn 6", expect="five lessons")
        assert not offers(ann) and len(said(ann.chat, "Lesson")) == 1
        rules = await ask(ann, "/rules")
        assert "A trick is one card from each player" in rules.text and "The trump is a suit" in rules.text

    await together(by_joining, too_late_or_to_take_over, from_the_group)
