"""Sets the tables going again after the store has lost something."""

from math import inf

from ..service import Service, Work


async def repaint_all(service: Service) -> None:
    """Marks every live table. After a failover, its chats may show moves that the store no longer has."""

    async def step(work: Work) -> None:
        for name, _ in await service.store.timers(inf, -1):
            if ":" not in name:
                work.mark(name)

    await service.run(step)
