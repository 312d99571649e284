"""Whatever error the store gives, the step waits and is tried again."""

import pytest
from redis import exceptions

from napoleon_tg.service import core
from napoleon_tg.store.outages import UNKNOWN, cause_of

ERRORS = [
    *(kind("1 127.0.0.1:1") for kind in (exceptions.MovedError, exceptions.AskError)),
    *(kind("no") for kind in (exceptions.TryAgainError, exceptions.ClusterDownError, exceptions.InvalidResponse)),
    exceptions.ResponseError("QUOTA of this month is used up"),
]


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
async def test_an_update_is_handled_once_the_error_has_passed(intake, monkeypatch, error):
    monkeypatch.setattr(core, "RETRY_SECONDS", 0)
    errors, execute = [error] * 5, intake.store.redis.execute_command

    async def failing(*command, **options):
        if errors:
            raise errors.pop()
        return await execute(*command, **options)

    monkeypatch.setattr(intake.store.redis, "execute_command", failing)
    assert len(await intake.send(101, "/help")) == 1
    assert not errors and intake.store.failure == cause_of(error)


def test_an_unknown_error_is_named_by_its_code_alone():
    assert cause_of(exceptions.ResponseError("QUOTA refuses to store the hand AS KS")) == UNKNOWN._replace(
        detail="QUOTA"
    )
