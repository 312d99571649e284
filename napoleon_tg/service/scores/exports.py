"""What becomes of a spreadsheet that could not be sent."""

from ...screens import words
from ...screens.scores import export
from ...store.letter_sorts import ExportLetter, TextLetter
from ..work import Work
from .labels import labelled


async def send_in_private(work: Work, letter: ExportLetter, bot: str) -> None:
    """Sends the spreadsheet to whoever asked for it, because the group does not allow the bot to send files."""
    order = letter.export
    account = await work.account(order.asker) if order.asker else None
    reader = account.person if account and account.reachable else None
    if reader:
        work.post(ExportLetter(reader.id, letter.screen, order), f"export:{order.group}")
    notice = export.no_files_here(await labelled(work, order.group, reader), bot, words(order.language))
    work.post(TextLetter(letter.chat, notice, letter.topic), "no-files")


async def apologise(work: Work, letter: ExportLetter) -> None:
    work.post(TextLetter(letter.chat, export.failed(words(letter.export.language)), letter.topic), "no-export")
