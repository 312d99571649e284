"""Who may use the bot when its host has restricted it to certain groups."""

import asyncio

from ...screens import Toast, words
from ...screens.common import obstacles
from ...service import Work
from ...store.documents import Account, Group
from ..visit import Membership, Request

ANSWER_SECONDS = 60
"""Telegram's answers about who is a member are cached for at most this long."""


class AllowedChats:
    def __init__(self, groups: frozenset[int], *, members_only: bool) -> None:
        self.groups, self._members_only = groups, members_only
        self._answers: dict[int, dict[str, Membership]] = {}
        """Telegram's cached answers, by user id and then by group id."""
        self._since = 0.0

    async def refusal(self, work: Work, request: Request, table: str, *, forgetting: bool) -> Toast | None:
        """Why this request is refused, or None if it is allowed. `table` is the id that the tapped button names.

        In private, someone who is no longer a member can still finish a match under way, and use /forgetme.
        """
        sender = request.sender
        t = words(sender.language if sender else "en")
        if not request.private:
            if not await self._is_allowed(work, request.chat):
                account = await work.account(sender.id) if sender and request.is_tap else None
                return obstacles.not_allowed(request.chat, words(account.person.language) if account else t)
            if sender:
                self._answers.pop(sender.id, None)  # They may have joined the group just now.
            return None
        if not self._members_only:
            return None
        account = await work.account(request.chat)
        if (account and (forgetting or table in account.tables)) or await self._is_member(work, request, account):
            return None
        return obstacles.members_only(words(account.person.language) if account else t)

    async def _is_allowed(self, work: Work, chat: int) -> bool:
        """An allowed group stays allowed when it becomes a supergroup."""
        if chat in self.groups:
            return True
        group = await work.group_at(chat)
        return not self.groups.isdisjoint(group.chats if group else [int(await work.group_id_at(chat))])

    async def _is_member(self, work: Work, request: Request, account: Account | None) -> bool:
        answers = await self._ask(work, request)
        if {Membership.ADMIN, Membership.MEMBER} & {*answers.values()}:
            return True
        # Telegram may not tell a bot that is no admin. Then a tap on Join, or an earlier match, shows membership.
        known = await work.groups_of(account) if account else ()
        return any(answers.get(group) is Membership.UNKNOWN for group in known)

    async def _ask(self, work: Work, request: Request) -> dict[str, Membership]:
        if not 0 <= work.now - self._since < ANSWER_SECONDS:
            self._answers, self._since = {}, work.now
        if request.chat not in self._answers:
            groups = [await work.group_at(chat) or Group(str(chat), (chat,)) for chat in self.groups]
            answers = await asyncio.gather(*(request.membership(group.chat) for group in groups))
            self._answers[request.chat] = {group.id: answer for group, answer in zip(groups, answers, strict=True)}
        return self._answers[request.chat]
