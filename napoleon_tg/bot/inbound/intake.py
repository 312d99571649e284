"""Handles updates, wherever they come from: in order for each table, chat and person, and otherwise side by side."""

import asyncio
from collections.abc import Hashable
from typing import Any

from telegram import Update

from ...background.thinker import Thinker
from ...chat.play.playing import HintWanted
from ...chat.routes import Reply
from ...chat.serving import post_reply
from ...screens import Toast, words
from ...screens.common import obstacles
from ...screens.common.buttons import Verb
from ...screens.learn import hints
from ...screens.screen import outlined
from ...service import Service, Work
from ...service.faults import set_aside
from ...store.documents import Unreadable
from ...tasks import Background
from ..api.gateway import Gateway
from .jobs import Job, JobMaker


class Intake:
    def __init__(self, service: Service, gateway: Gateway, maker: JobMaker, thinker: Thinker) -> None:
        self._service, self._gateway, self._maker, self._thinker = service, gateway, maker, thinker
        self.jobs = Background()
        self._answers = Background()
        self._last: dict[Hashable, asyncio.Task[None]] = {}

    def accept(self, raw: dict[str, Any]) -> asyncio.Task[None] | None:
        """Starts to handle an update. It may be acknowledged when the task finishes, or at once if there is no task."""
        try:
            if self._maker.is_flood(raw):
                return None
            update = Update.de_json(_trimmed(raw), self._gateway.bot)
            job = self._maker.job(update)
        except Exception as error:
            # The library's message is not logged, since it could quote a panel with a player's cards.
            set_aside(f"update {raw.get('update_id')}", ValueError(f"it cannot be read ({type(error).__name__})"))
            return None
        tap = update.callback_query.id if update.callback_query else None
        if job is None:
            return None
        earlier = {self._last[key] for key in job.order if key in self._last}
        task = self.jobs.start(self._run(update.update_id, job, tap, earlier))
        self._last.update(dict.fromkeys(job.order, task))
        task.add_done_callback(lambda _: self._forget(job, task))
        return task

    async def close(self) -> None:
        await self.jobs.close(1)
        await self._answers.close(1)

    async def _run(self, update_id: int, job: Job, tap: str | None, earlier: set[asyncio.Task[None]]) -> None:
        if earlier:
            await asyncio.wait(earlier)
        try:
            reply = await self._service.run(job.step, job.seen)
        except Exception as error:
            set_aside(f"update {update_id}", error)
            reply = await self._apologise(job, error)
        self._answer(tap, reply)

    async def _apologise(self, job: Job, error: Exception) -> Toast:
        request = job.request
        t = words(request.sender.language if request and request.sender else "en")
        toast = obstacles.unreadable(t) if isinstance(error, Unreadable) else obstacles.failed(t)

        async def step(work: Work) -> None:
            if request and not request.is_tap:
                post_reply(work, request, toast)

        await self._service.run(step, job.seen)
        return toast

    def _answer(self, tap: str | None, reply: Reply) -> None:
        """Answers the tap in the background, so that the next update does not wait for it."""
        if tap is not None:
            self._answers.start(self._send_answer(tap, reply))

    async def _send_answer(self, tap: str, reply: Reply) -> None:
        if isinstance(reply, HintWanted):
            advice, t = await self._thinker.hint(reply.view), reply.t
            hint = hints.hint(advice.move, advice.grounds, t, reply.bids_shown) if advice else hints.not_ready(t)
            reply = outlined(hint) if reply.outlined else hint
        await self._gateway.answer(tap, reply or Toast())

    def _forget(self, job: Job, task: asyncio.Task[None]) -> None:
        for key in job.order:
            if self._last.get(key) is task:
                del self._last[key]


def _trimmed(raw: dict[str, Any]) -> dict[str, Any]:
    """Cuts the message that comes with a tap down to the fields that are used, since the rest is slow to parse."""
    tap = raw.get("callback_query")
    if tap and (message := tap.get("message")):
        kept: tuple[str, ...] = (
            "message_id",
            "date",
            "chat",
            "message_thread_id",
            "is_topic_message",
            "photo",
            "document",
        )
        kept += ("text", "entities") if f":{Verb.TALK}:" in tap.get("data", "") else ()
        return raw | {"callback_query": tap | {"message": {key: message[key] for key in kept if key in message}}}
    return raw
