"""What a release has offered keeps working. The README says what that is."""

import aiohttp
import pytest

from napoleon_tg.demo.ports import free_port
from napoleon_tg.rules import HouseRules, read_round, write_round

from .listing import arguments, listing, released

IN_A_GROUP = {
    "/start": "Open a table",
    "/help": "/new",
    "/rules": "trump",
    "/settings": "Settings",
    "/score": "no score yet",
    "/ranking": "Ranking",
    "/history": "No match",
    "/stats": "no record yet",
    "/new 6": "6 rounds",
    "/table": "6 rounds",
    "/pause": "not begun",
    "/leave": "no seat",
    "/end": "closed",
    "/new to 10": "first to 10",
}
IN_PRIVATE = {
    "/start": "Add me to a group",
    "/help": "/practice",
    "/rules": "trump",
    "/settings": "anguage",
    "/stats": "no record yet",
    "/practice 5 easy": "Round 1 of 5",
    "/hand": "Round 1 of 5",
    "/score": "Score",
    "/pause": "aused",
    "/leave": "Match over",
    "/forgetme": "cannot be undone",
}
RECORD = """dealer 2
house exchange final-pass magic-any-time minimum=7
hand AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S
hand AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C
hand AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D
hand AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H
kitty 2S 2C 2D 2H
auction 7S 7NT pass pass 8S pass
call AH
discard 3S 2C 2D 2H
trick AS 3C 3D 3H
trick KS 4C"""


def test_every_released_command_flag_setting_name_and_argument_is_still_there():
    assert released() - listing() == set()


def test_nothing_becomes_public_unnoticed():
    assert listing() - released() == set(), "If this is to be kept for ever, run python -m tests.surface.listing"


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda deck, players, dealer=0, seed=0: None, False),
        (lambda deck, players, dealer=0, *, seed=0: None, False),
        (lambda deck, seats, dealer=0: None, True),
        (lambda deck, players, seed=0, dealer=0: None, True),
        (lambda deck, players, dealer=0, *, seed: None, True),
        (lambda deck, players, dealer: None, True),
    ],
)
def test_a_change_of_arguments_is_caught_if_it_would_break_a_caller(later, breaks):
    before = set(arguments("deal", lambda deck, players, dealer=0: None))
    assert bool(before - set(arguments("deal", later))) == breaks


def test_the_notation_keeps_its_words():
    round_ = read_round(RECORD)
    assert round_.public.house == HouseRules(True, True, 7, True)
    assert write_round(round_) == RECORD


async def test_every_released_chat_command_is_answered(telegram, bot):
    ann = telegram.person("Ann")
    group = telegram.group("Card night", [ann])
    for command, answer in IN_A_GROUP.items():
        await group.expect(answer, after=ann.send(command, group))
    for command, answer in IN_PRIVATE.items():
        await ann.chat.expect(answer, after=ann.send(command))


async def test_every_released_http_route_is_served(new_bot):
    root = f"http://127.0.0.1:{(port := free_port())}"
    await new_bot(PORT=port, WEBHOOK_URL=f"{root}/hook").start()
    async with aiohttp.ClientSession(root) as http:
        assert await (await http.get("/healthz")).text() == "ok\n"
        metrics = await (await http.get("/metrics")).text()
        assert (await http.post("/hook")).status == 403
    names = (
        "tables",
        "paint_backlog",
        "leader",
        "moves",
        "store_round_trips",
        "faults",
        "api_errors",
        "prompt_seconds",
    )
    assert [name for name in names if f"# TYPE napoleon_{name}" not in metrics] == []
