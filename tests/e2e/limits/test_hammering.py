"""One person's share of Telegram's budgets, at their default sizes and with Telegram's limits on."""

from napoleon_tg.bot.inbound.throttle import Throttle
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.chat.routes import COMMANDS
from napoleon_tg.sandbox import RateLimits
from napoleon_tg.screens.common.buttons import Press, Verb
from tests.support.club import together
from tests.support.players import cards

DEFAULT_BUDGETS = dict.fromkeys(
    ("NAPOLEON_GROUP_CALLS_PER_MINUTE", "NAPOLEON_PRIVATE_CALLS_PER_MINUTE", "NAPOLEON_CALLS_PER_SECOND")
)
GROUP_BUDGET = 20
TOO_FAST = "Wait a moment"


async def test_hammering_uses_up_nobody_elses_budget_and_a_newcomer_is_answered(club, telegram, bot):
    commanded, varied, tapped, paused = [await club.table() for _ in range(4)]
    await tapped.play_to("card")
    lobby, (ann, newcomer) = await club.lobby(), club.people(2)
    quiet = await club.group([ann, newcomer])
    await club.settled()
    await bot.restart(**DEFAULT_BUDGETS)
    # A busy machine bunches up the calls to different chats, so only the limits of each chat are held to.
    telegram.set_limits(RateLimits(overall_per_second=1000))
    began = telegram.clock.now()

    def spent(chat):
        return sum(call.time > began and not call.method.startswith("get") for call in club.calls_to(chat))

    async def hammer(table, blow):
        """A hundred times, each once the last has been dealt with. Someone else is then answered."""
        for number in range(100):
            blow(number)
            if number % 5 == 0:
                await club.handled()
        await table.ask("/rules", "trump", by=table["Di"].person)
        assert spent(table.group) <= GROUP_BUDGET * 3 / 4

    async def commands():
        def blow(number):
            commanded.send(f"/score {number}", commanded["Bo"].person)
            commanded.send(f"/end {number}", commanded["Bo"].person)

        await hammer(commanded, blow)

    async def every_command_in_turn():
        names = ("/score", "/help", "/ranking", "/history", "/stats", "/hand", "/settings", "/start")
        await hammer(varied, lambda number: varied.send(names[number % len(names)], varied["Bo"].person))

    async def buttons():
        mover, board, taps = tapped.on_turn, tapped.board, []
        bore = next(player for player in tapped.players if player is not mover and player.name != "Di")
        panel, others = bore.panel, [player for player in tapped.players if player is not bore]

        def blow(number):
            taps.extend([bore.person.tap(board, "Score"), bore.person.tap(panel, cards(panel)[0])])
            bore.person.send("/hand")

        await hammer(tapped, blow)
        answers = [tap.answer.text for tap in taps if tap.answer]
        assert all(answers) and any(TOO_FAST in answer for answer in answers)
        assert all(spent(player.chat) <= 1 for player in others), "A restart draws each panel once more, and no more"
        assert not (await mover.tap()).text

    async def joining_and_leaving():
        message, bo = lobby.lobby, lobby["Bo"].person
        await hammer(lobby, lambda number: bo.tap(message, "Join" if number % 2 else "Leave"))
        await lobby.start()

    async def pausing_in_private():
        bo, panel = paused["Bo"].person, paused["Bo"].panel
        resume = panel.button("Score").callback_data.replace(Verb.SCORE, Verb.RESUME)
        await hammer(paused, lambda number: bo.tap_data(panel, resume) if number % 2 else bo.send("/pause"))
        assert all(spent(player.chat) <= 8 for player in paused.players if player.name != "Bo")

    async def a_newcomer_in_a_group():
        tries = {
            "/help": "If I miss a command",
            "/rules": "trump",
            "/score": "no score yet",
            "/table": "No table is open",
            "/ranking": "Ranking",
            "/history": "No match has been finished",
            "/hand": "private chat",
            "/settings": "Only admins can change",
            "/new 0": "A match is 1 to",
            "/new": "Tap Join",
        }
        await try_all(tries, quiet, newcomer)

    async def a_newcomer_in_private():
        tries = {
            "/start": "Add me to a group",
            "/help": "/forgetme",
            "/rules": "trump",
            "/score": "no match yet",
            "/hand": "not in a match",
            "/new": "works in a group",
            "/settings": "Your language",
            "/forgetme": "cannot be undone",
            "/practice 9": "four or five",
            "hello?": "did not understand",
        }
        await try_all(tries, None, telegram.person("Flo"))

    async def try_all(tries, group, person):
        sent = {answer: person.send(command, group) for command, answer in tries.items()}
        for answer, command in sent.items():
            await (group or person.chat).expect(answer, after=command, timeout=120)

    await together(
        commands,
        every_command_in_turn,
        buttons,
        joining_and_leaving,
        pausing_in_private,
        a_newcomer_in_a_group,
        a_newcomer_in_private,
    )
    assert not any(call.status == 429 for call in telegram.calls)


def test_someone_who_hammers_on_and_on_is_held_to_the_stated_rates():
    def a_minute(attempt):
        throttle = Throttle(Budgets())
        granted = [tenth for tenth in range(6600) if attempt(throttle, tenth, tenth / 10)]
        return round(sum(tenth >= 600 for tenth in granted) / 10)

    def sends(chat, *commands, words=str):
        return lambda throttle, n, now: throttle.may_send(7, chat, COMMANDS[commands[n % len(commands)]], words(n), now)

    def taps(chat, *verbs):
        return lambda throttle, n, now: throttle.may_tap(7, chat, Press(verbs[n % len(verbs)], "table"), now)

    assert a_minute(sends(-1, "score", words=lambda _: "")) == a_minute(taps(-1, Verb.SCORE)) == 2
    assert a_minute(sends(-1, "settings")) == 2, "Words that a command does not read make no new request"
    assert a_minute(sends(-1, "score")) == 4
    assert a_minute(sends(-1, "new")) == a_minute(sends(-1, "score", "help", "rules", "table", "ranking")) == 4
    assert a_minute(sends(7, "pause", "leave")) == a_minute(taps(7, Verb.PAUSE, Verb.LEAVE_TABLE)) == 2
    assert a_minute(taps(-1, Verb.LEAVE_LOBBY, Verb.REMOVE_COMPUTER)) == 2
    assert a_minute(taps(-1, Verb.SETTING)) == 4
    assert a_minute(taps(7, Verb.GESTURE)) == 300
