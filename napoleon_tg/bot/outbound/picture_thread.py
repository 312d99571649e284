"""Draws pictures in a thread, so that the event loop does not wait for them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ...screens.pictures.specs import Picture


class PictureThread:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")

    async def draw(self, picture: Picture) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _draw, picture)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _draw(picture: Picture) -> bytes:
    from ...screens.pictures.draw import draw  # Pillow is loaded in this thread, and only if it is needed.

    return draw(picture)
