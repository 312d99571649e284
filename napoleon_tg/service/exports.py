"""What becomes of a spreadsheet that could not be sent."""

from ..screens import words
from ..screens.scores import export
from ..store.outbox import Letter
from .work import Work


async def send_in_private(work: Work, letter: Letter, bot: str) -> None:
    """Sends the spreadsheet to whoever asked for it, because the group does not allow the bot to send files."""
    order = letter.export
    assert order is not None
    account = await work.account(order.asker) if order.asker else None
    reader = account.person if account and account.reachable else None
    if reader:
        work.post(Letter(reader.id, letter.screen, export=order), f"export:{order.group}")
    work.post(Letter(letter.chat, export.no_files_here(reader, bot, words(order.language)), letter.topic), "no-files")


async def apologise(work: Work, letter: Letter) -> None:
    assert letter.export is not None
    work.post(Letter(letter.chat, export.failed(words(letter.export.language)), letter.topic), "no-export")
