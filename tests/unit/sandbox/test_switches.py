import aiohttp
import pytest

from napoleon_tg.sandbox import Fault, RateLimits, Sandbox
from napoleon_tg.sandbox.limits import Limiter

GROUP, PERSON = -1, 1


@pytest.mark.parametrize(("chat", "budget"), [(GROUP, 20), (PERSON, 60)])
def test_a_chats_minute_is_a_sliding_window(chat, budget):
    limiter = Limiter(RateLimits())
    assert [limiter.admit(chat, now=call / 2) for call in range(budget)] == [0] * budget
    assert limiter.admit(chat, now=45) == 15
    assert limiter.admit(chat, now=60) == 0
    assert limiter.admit(chat, now=60) == 0.5


def test_three_a_second_to_one_chat_and_thirty_in_all():
    limiter = Limiter(RateLimits())
    assert [limiter.admit(PERSON, now=0) for _ in range(4)] == [0, 0, 0, 1]
    assert [limiter.admit(chat, now=0.25) for chat in range(2, 30)] == [0] * 27 + [0.75]


async def test_sends_edits_and_deletes_share_a_budget_but_answers_are_free(telegram, api, refusal, ann):
    telegram.set_limits(RateLimits(private_per_minute=3))
    sent = (await api("sendMessage", chat_id=ann.id, text="1"))["result"]["message_id"]
    await api("editMessageText", chat_id=ann.id, message_id=sent, text="2")
    await api("deleteMessage", chat_id=ann.id, message_id=sent)

    refused = await api("sendMessage", chat_id=ann.id, text="3")
    wait = refused["parameters"]["retry_after"]
    assert (refused["error_code"], refused["description"]) == (429, f"Too Many Requests: retry after {wait}")
    tap = ann.tap_data(ann.chat.messages[0], "x")
    assert await refusal("answerCallbackQuery", callback_query_id=tap.update.body["id"]) is None
    telegram.clock.advance(wait)
    assert await refusal("sendMessage", chat_id=ann.id, text="3") is None
    assert telegram.counts["sendMessage", 429] == 1


async def test_a_short_flood_can_be_sat_out(telegram, refusal, ann):
    telegram.set_limits(RateLimits(private_per_minute=1, sit_out_seconds=8))
    await refusal("sendMessage", chat_id=ann.id, text="1")
    telegram.clock.advance(59.9)
    assert await refusal("sendMessage", chat_id=ann.id, text="2") is None
    first, second = ann.chat.bot_messages
    assert second.date - first.date > 59.95


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize(("kind", "status"), [("flood", 429), ("error", 502), ("drop", 0), ("hang", 0), ("slow", 200)])
async def test_a_fault_strikes_before_or_after_the_call(telegram, api, ann, kind, status, after):
    telegram.inject(Fault(kind, "sendMessage", after=after, times=1, seconds=0.01))
    try:
        seen = (await api("sendMessage", chat_id=ann.id, text="Your turn")).get("error_code", 200)
    except aiohttp.ClientConnectionError:
        seen = 0
    assert (seen, telegram.calls[-1].status, telegram.calls[-1].fault) == (status, status, kind)
    assert bool(ann.chat.bot_messages) == (after or kind == "slow")
    assert (await api("sendMessage", chat_id=ann.id, text="Again"))["ok"]


async def test_a_fault_keeps_to_its_method_and_chat(telegram, refusal, ann):
    group = telegram.group("Club", [ann])
    telegram.inject(Fault("error", ["sendMessage"], chat_id=group.id))
    assert await refusal("sendMessage", chat_id=ann.id, text="x") is None
    assert await refusal("getChat", chat_id=group.id) is None
    assert await refusal("sendMessage", chat_id=group.id, text="x") == "Bad Gateway"


async def test_the_same_seed_gives_the_same_faults():
    async def statuses(seed):
        async with Sandbox(seed=seed) as telegram, aiohttp.ClientSession() as session:
            telegram.inject(Fault("error", chance=0.5))
            for _ in range(20):
                await session.get(f"{telegram.url}/bot{telegram.token}/getMe")
            return [call.status for call in telegram.calls]

    assert await statuses(1) == await statuses(1) != await statuses(2)


async def test_latency_lies_on_both_sides_of_a_call(telegram, api, ann):
    telegram.latency = 0.1
    await api("sendMessage", chat_id=ann.id, text="x")
    assert telegram.calls[-1].time + 0.04 < ann.chat.newest().date < telegram.clock.now() - 0.04


async def test_the_log_and_the_chats_can_be_bounded():
    async with Sandbox(log_size=0, history=2) as telegram, aiohttp.ClientSession() as session:
        ann = telegram.person("Ann")
        ann.send("/start")
        for text in "abc":
            await session.post(
                f"{telegram.url}/bot{telegram.token}/sendMessage", data={"chat_id": ann.id, "text": text}
            )
        assert [message.text for message in ann.chat.messages] == ["b", "c"]
        assert (list(telegram.calls), telegram.counts) == ([], {("sendMessage", 200): 3})
