"""An export whose writer hangs holds up no other."""

import tempfile
import time

import pytest

from napoleon_tg.background import runner
from napoleon_tg.bot.outbound import exporter, spreadsheet
from tests.support.menus import ask
from tests.support.scores.workbook import export


def hang(order, folder):
    time.sleep(1000)


@pytest.mark.slow
@pytest.mark.allow("traceback")
async def test_it_is_given_up_with_a_message_and_leaves_no_names_and_the_next_one_works(
    season, bot, people, group, tmp_path, monkeypatch
):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    await season.play(group, people)
    with monkeypatch.context() as patch:
        patch.setattr(runner, "AGAIN_SECONDS", 0)
        patch.setattr(exporter, "WRITING_SECONDS", 0.1)
        patch.setattr(spreadsheet, "write_from_pages", hang)
        await ask(people[0], "/export", group, expect="could not send the file")
    assert "gave no answer" in bot.log and not list(temporary.iterdir())
    assert (await export(people[0], group)).sheetnames
