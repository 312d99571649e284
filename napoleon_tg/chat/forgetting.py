"""/forgetme: asks the sender to confirm, and then erases their name and record."""

from ..screens import Screen, Toast
from ..screens.common import forgetting
from ..screens.common.buttons import Press
from ..service.forgetting import forget
from .visit import Visit


async def forget_me(visit: Visit, text: str) -> None:
    visit.reply(forgetting.forget_question(visit.t, visit.request.backup_days), "forget")


async def forget_button(visit: Visit, press: Press) -> Toast:
    account = visit.private_account()
    if press.argument == "yes":
        await forget(visit.work, account)
    toast = forgetting.forgotten(visit.t) if press.argument == "yes" else forgetting.kept(visit.t)
    visit.show(Screen(toast.text), "forget")
    return toast
