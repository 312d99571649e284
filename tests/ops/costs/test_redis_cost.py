"""What requests cost Redis. They are served in this process, where no timer or painter adds to the count."""

import random

import pytest

from benchmarks.direct_service import DirectService
from benchmarks.ledger.long_ledger import fill_ledger
from benchmarks.ledger.requests import REQUESTS, Requests
from napoleon_tg.chat.routes import COMMANDS
from napoleon_tg.chat.serving import serve
from napoleon_tg.chat.visit import Request
from napoleon_tg.service import Service
from napoleon_tg.table import Pace, Person

METERS = ("total_commands_processed", "total_net_input_bytes", "total_net_output_bytes")


async def cost(season, command, person, chat):
    """Commands and bytes, with nothing cached."""
    request = Request("napoleon_bot", chat.id, Person(person.id, person.name), None, getattr(chat, "title", ""))

    async def ask():
        await Service(season.service.store, Pace()).run(lambda work: serve(work, request, COMMANDS[command], "", None))

    await ask()  # The first time, it also notes that the person has started the bot.
    await season.redis.config_resetstat()
    await ask()
    stats = await season.redis.info("stats")
    commands, sent, received = (stats[meter] for meter in METERS)
    return commands, sent + received


@pytest.mark.parametrize(("command", "private"), [("ranking", False), ("stats", False), ("stats", True)])
async def test_the_cost_does_not_grow_with_the_matches_played(season, people, group, command, private):
    costs = []
    # After the first few matches everyone has had every role and partner, and only the digits of the sums grow.
    for matches, rounds in ((3, 20), (60, 1)):
        for _ in range(matches):
            await season.play(group, people, rounds)
        costs.append(await cost(season, command, people[0], people[0].chat if private else group))
    (early_commands, early_bytes), (late_commands, late_bytes) = costs
    assert late_commands == early_commands
    assert 1000 < late_bytes < 1.05 * early_bytes


async def test_no_request_takes_more_round_trips_in_a_long_ledger_with_many_members(season):
    store, costs = season.service.store, []
    for chat, members, rounds in ((-1, 6, 120), (-2, 60, 1200)):
        people = [Person(-100 * chat + number, f"Guest {number}") for number in range(members)]
        await fill_ledger(DirectService(store, Pace(), random.Random(chat)), chat, "The club", people, rounds)
        requests = Requests(store, chat, "The club", people)
        costs.append({name: (await request(requests)).round_trips for name, request in REQUESTS.items()})
    assert costs[0] == costs[1] and all(costs[0].values())
