"""Tells the service that a prompt has arrived, which starts the turn's clock."""

from ...metrics import PROMPT_SECONDS
from ...service import Service, timers
from ...service.faults import set_aside
from ...tasks import Background
from .backlog import Backlog
from .table_messages import TableMessages


class Deliveries:
    def __init__(self, service: Service, backlog: Backlog) -> None:
        self._service, self._backlog = service, backlog
        self._reports = Background()

    async def close(self, grace: float) -> None:
        await self._reports.close(grace)

    def report(self, live: TableMessages, prompt: int | None) -> None:
        """Starts the turn's clock once its prompt has been delivered, or has proved impossible to deliver.

        The table's dirty mark stays in the queue until that has been stored.
        """
        clock, table = live.table.clock, live.table.id
        if prompt is None or prompt != clock.prompt or prompt == live.reported or clock.started is not None:
            return
        live.reported = prompt
        live.open_tasks += 1
        PROMPT_SECONDS.observe(self._service.clock() - clock.since)

        async def store() -> None:
            try:
                await self._service.run(lambda work: timers.delivered(work, table, prompt))
            except Exception as error:
                set_aside(f"the clock of table {table}", error)
            self._backlog.close_task(live)

        self._reports.start(store())
