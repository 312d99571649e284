"""However calls are timed, no sliding window holds more than its budget."""

import heapq
import random
from bisect import bisect_right

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from napoleon_tg.bot.outbound.budgets import BURST, Budgets, ChatBudget, OverallBudget
from napoleon_tg.bot.outbound.chat_queue import LATE_BOARD_SECONDS, ChatQueue, Cleanup, Paint, Post
from napoleon_tg.bot.outbound.table_messages import Rank, TableMessages
from napoleon_tg.screens import Screen
from napoleon_tg.store.letter_sorts import TextLetter
from napoleon_tg.store.outbox import Shown
from tests.support.pure_tables import new_match

GROUP, PRIVATE = -1, 1
LOW, DEFAULT, HIGH = Budgets(1, 2, 1), Budgets(), Budgets(200, 600, 1000)

budgets = st.sampled_from([LOW, DEFAULT, HIGH]) | st.builds(
    Budgets, st.floats(1, 100), st.floats(1, 200), st.floats(1, 200)
)
# Each a pause, then a run of calls as fast as they are allowed.
runs = st.lists(st.tuples(st.floats(0, 2) | st.floats(0, 90), st.integers(1, 400)), min_size=1, max_size=5)


def call_times(budget, runs):
    now, times = 1000.0, []
    for pause, calls in runs:
        now += pause
        for _ in range(calls):
            now = max(now, budget.ready_at())
            budget.spend(now)
            if isinstance(budget, OverallBudget):
                budget.returned(now, now)
            times.append(now)
    return times


def busiest(times, seconds):
    return max(bisect_right(times, start + seconds) - index for index, start in enumerate(times))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(budgets, runs, st.sampled_from([GROUP, PRIVATE]))
def test_a_chat_keeps_within_its_minute_and_its_second(budgets, runs, chat):
    times = call_times(ChatBudget(budgets, chat), runs)
    limit, default = (budgets.group_per_minute, 20) if chat == GROUP else (budgets.private_per_minute, 60)
    assert busiest(times, 60) <= limit
    assert busiest(times, 1) <= 3 * max(1, limit / default)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.floats(0, 90), st.integers(0, 30), st.sampled_from([(GROUP, 20), (PRIVATE, 60)]))
def test_the_limits_hold_however_late_a_call_that_is_overtaken_arrives(delay, before, chat_and_limit):
    chat, limit = chat_and_limit
    budget = ChatBudget(DEFAULT, chat)
    times = call_times(budget, [(0, before)])
    budget.reserved = now = max(1000, budget.ready_at())
    arrives = now + delay
    for _ in range(200):
        if budget.reserved is not None and budget.ready_at() >= arrives:
            budget.spend_reserved(now := arrives)
        else:
            budget.spend(now := max(now, budget.ready_at()))
        times.append(now)
    assert busiest(times, 60) <= limit
    assert busiest(times, 1) <= 3


@pytest.mark.parametrize(("number", "in_hand"), [(0, 1), (2, BURST - 1)])
def test_the_boards_of_several_tables_leave_the_burst_for_results(number, in_hand):
    queue, now = ChatQueue(GROUP, ChatBudget(DEFAULT, GROUP)), 1000.0
    live = TableMessages(replace(new_match(), number=number), {})
    for _ in range(30):
        queue.add(Paint(live, Rank.OTHER, now))
        now = max(now, queue.claim(now).ready_at)
        queue.take(now, fair=False)
        queue.budget.spend(now)
    # Three in a second is the other limit, so these are spread over two.
    for _ in range(in_hand):
        assert queue.budget.ready_at() < now + 2
        queue.budget.spend(max(now, queue.budget.ready_at()))
    assert queue.budget.ready_at() > now + 2


def test_a_reserved_place_leaves_room_for_a_prompt():
    budget = ChatBudget(DEFAULT, PRIVATE)
    budget.reserved = 1000
    assert call_times(budget, [(0, 2)]) == [1000, 1000]
    assert not budget.rested(2000)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(budgets, runs)
def test_all_chats_together_keep_within_their_second(budgets, runs):
    assert busiest(call_times(budgets.overall(), runs), 1) <= budgets.per_second


@pytest.mark.parametrize("budgets", [LOW, DEFAULT, HIGH])
def test_most_of_each_budget_can_be_used(budgets):
    for budget, per_second in [
        (budgets.overall(), budgets.per_second),
        (ChatBudget(budgets, GROUP), budgets.group_per_minute / 60),
        (ChatBudget(budgets, PRIVATE), budgets.private_per_minute / 60),
    ]:
        times = call_times(budget, [(0, 3000)])
        assert len(times) / (times[-1] - times[0]) >= 0.7 * per_second


def overall_arrivals(way, stalls):
    """Calls flat out, each `way` seconds there and as long back. One that meets a stall arrives when that ends."""
    budget, now, returns, arrivals = DEFAULT.overall(), 1000.0, [], []
    while len(arrivals) < 3000:
        if returns and returns[0][0] <= max(now, budget.ready_at()):
            now, started = heapq.heappop(returns)
            budget.returned(started, now)
            continue
        budget.spend(now := max(now, budget.ready_at()))
        arrivals.append(next((end for start, end in stalls if start <= now + way < end), now + way))
        heapq.heappush(returns, (arrivals[-1] + way, now))
    return sorted(arrivals)


@pytest.mark.parametrize("way", [0.025, 0.15])
def test_a_stall_bunches_no_more_than_the_budget_into_a_second_and_a_long_way_costs_no_pace(way):
    rng = random.Random(1)
    stalls = [(start, start + rng.uniform(0.05, 1.5)) for start in range(1005, 1100, 5)]
    assert busiest(overall_arrivals(way, stalls), 0.999) <= 30
    steady = overall_arrivals(way, [])
    assert len(steady) / (steady[-1] - steady[0]) > 28


def letter(name, since, **fields):
    return Post(name, 0, TextLetter(GROUP, Screen(name), **fields), since)


def shown_board(**fields):
    return TableMessages(new_match(), {GROUP: Shown(**{"message": 1, "deal": 1} | fields)})


def test_a_crowd_of_replies_holds_up_neither_the_board_nor_a_result():
    queue, live, now = ChatQueue(GROUP, ChatBudget(DEFAULT, GROUP)), shown_board(), 1000.0
    for number in range(40):
        queue.add(letter(f"stats {number}", now))
    served = []
    while queue.posts:
        queue.add(Paint(live, Rank.OTHER, now))
        if len(served) % 7 == 6:
            queue.add(letter(f"result {len(served)}", now, news=True))
        now = max(now, queue.claim(now).ready_at)
        served.append((task := queue.take(now, fair=False), now - task.since))
        queue.budget.spend(now)
    posts = [(task, wait) for task, wait in served if isinstance(task, Post)]
    assert LATE_BOARD_SECONDS < max(wait for task, wait in served if isinstance(task, Paint)) < 20
    assert now - getattr(queue.paints.get(live), "since", now) < 20
    assert max(wait for post, wait in posts if post.letter.news) < 8
    assert [post.name for post, _ in posts if not post.letter.news] == [f"stats {number}" for number in range(40)]


def test_late_boards_and_letters_take_turns_but_a_new_board_stays_below_the_result():
    queue = ChatQueue(GROUP, ChatBudget(DEFAULT, GROUP))
    anew, first, second = (
        Paint(live, Rank.OTHER, 0) for live in (shown_board(resends=9), shown_board(), shown_board())
    )
    replies, result = [letter(f"stats {number}", 0) for number in range(3)], letter("result", 1, news=True)
    for task in (anew, first, second, *replies, result):
        queue.add(task)
    assert [queue.take(60, fair=False) for _ in range(7)] == [first, result, anew, replies[0], second, *replies[1:]]


def test_in_overload_a_late_result_is_missed_most_and_a_clean_up_least():
    def neglect(task):
        queue = ChatQueue(GROUP, ChatBudget(DEFAULT, GROUP))
        queue.add(task)
        return queue.neglect(1000)

    live = shown_board()
    result, board = neglect(letter("result", 1000 - 45, news=True)), neglect(Paint(live, Rank.OTHER, 1000 - 200))
    assert neglect(Cleanup(live, 0)) > result > board > neglect(Cleanup(live, 1000 - 400))
