"""The demo as its user starts it, and a browser to look at it."""

from functools import partial

import pytest

from tests.e2e.demo.demo_process import DemoProcess
from tests.support.waiting import TIMEOUT


@pytest.fixture
async def new_demo(tmp_path):
    demos = []

    async def start(**environment):
        demos.append(DemoProcess(tmp_path))
        await demos[-1].spawn(environment)
        return demos[-1]

    yield start
    for demo in demos:
        await demo.close()


@pytest.fixture
async def demo(new_demo):
    running = await (await new_demo()).ready()
    yield running
    assert await running.stop() == (0, ""), "SIGTERM must end the demo well, with no warning logged"
    assert list(running.temporary.iterdir()) == []


@pytest.fixture
async def open_page(browser):
    """Afterwards it checks that no script failed, and that nothing came from elsewhere."""
    faults, strays = [], []

    async def open_(url, width, locale="en-GB", *, height=800, theme="light"):
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, locale=locale, color_scheme=theme, reduced_motion="reduce")
        page.set_default_timeout(TIMEOUT * 1000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
        page.on(
            "request",
            lambda request: None if request.url.startswith("http://127.0.0.1:") else strays.append(request.url),
        )
        await page.goto(url)
        return page

    yield open_
    assert (faults, strays) == ([], [])


@pytest.fixture
def visit(demo, open_page):
    """Opens the page of a running demo."""
    return partial(open_page, demo.url)
