"""No key is orphaned, and no index points at nothing. Each check yields what is wrong."""

from napoleon_tg.store.documents import (
    ACCOUNT,
    ALIAS,
    BOOK,
    DAILY,
    ERASURE,
    GROUP,
    KINDS,
    LEDGER,
    LETTER,
    LIVE_MESSAGES,
    MATCHES,
    NIGHTS,
    OWN_DAILY,
    PAST,
    PRACTICE,
    RECORDING,
    RECOUNT,
    ROSTER,
    SEASON,
    SEASON_END,
    SEASON_PLAN,
    TABLE,
    TRY,
    spare_alias,
)


def faults(stored):
    for check in (_orphans, _dangling, _tables, _groups, _people):
        yield from check(stored)


def _pointers(stored):
    """Pairs of a key, and another that must exist because of it."""
    for id_, group in stored[GROUP].items():
        names = (*map(ALIAS.name, group.chats), *map(TABLE.name, group.all_tables), *map(ACCOUNT.name, group.waiting))
        yield from ((GROUP.name(id_), name) for name in names)
    for id_, account in stored[ACCOUNT].items():
        names = (*map(TABLE.name, account.tables), *map(GROUP.name, (*account.groups, *account.awaits)))
        yield from ((ACCOUNT.name(id_), name) for name in names)
    for id_, book in stored[BOOK].items():
        parts = ((LEDGER, book.pages), (MATCHES, book.index_pages), (SEASON, range(1, book.board.season.number)))
        yield from ((BOOK.name(id_), kind.name(f"{id_}:{part}")) for kind, numbers in parts for part in numbers)
        if book.recounting:
            yield BOOK.name(id_), RECOUNT.name(id_)
    for kind in (PAST, ERASURE):
        yield from ((kind.name(user), TABLE.name(id_)) for user, ids in stored[kind].items() for id_ in ids)
    yield from ((ALIAS.name(chat), GROUP.name(alias.group)) for chat, alias in stored[ALIAS].items())
    yield from ((TRY.name(ticket), TABLE.name(id_)) for ticket, id_ in stored[TRY].items() if id_)
    yield from (("timers", name if ":" in name else TABLE.name(name)) for name in stored.timers)
    yield from (("queue", name) for name in stored.queue)


def _orphans(stored):
    reached = {"counter", "timers", "queue", *map(GROUP.name, stored[GROUP]), *map(ACCOUNT.name, stored[ACCOUNT])}
    reached |= {kind.name(id_) for id_ in stored[GROUP] for kind in (BOOK, ROSTER, DAILY, NIGHTS, SEASON_PLAN)}
    reached |= {SEASON_END.name(id_) for id_, group in stored[GROUP].items() if group.all_tables}
    reached |= {kind.name(user) for user in stored[ACCOUNT] for kind in (PRACTICE, OWN_DAILY)}
    reached |= {
        LIVE_MESSAGES.name(id_) for id_ in stored[TABLE] if id_ in stored.live or TABLE.name(id_) in stored.queue
    }
    reached |= {ALIAS.name(spare_alias(group.chat)) for group in stored[GROUP].values() if len(group.chats) > 1}
    reached |= {name for source, name in _pointers(stored) if source in reached}
    for name in stored.names - reached - stored.expiring:
        yield f"{name} never expires, and nothing leads to it"


def _dangling(stored):
    for source, name in _pointers(stored):
        if name not in stored.names:
            yield f"{source} points at {name}, which does not exist"
    for name in (kind.name(id_) for kind in (RECOUNT, ERASURE) for id_ in stored[kind]):
        if name not in stored.timers:
            yield f"{name} has no timer"
    for kind in (kind for kind in KINDS.values() if kind.is_scheduled):
        for id_, document in stored[kind].items():
            if (kind.due(document) is None) == (kind.name(id_) in stored.timers):
                yield f"{kind.name(id_)} and the timers disagree on whether it is due"
    for name in map(LETTER.name, stored[LETTER]):
        if name not in stored.queue:
            yield f"{name} is not in the queue"


def _tables(stored):
    live = stored.live
    for id_, table in stored[TABLE].items():
        if (id_ in live) != (id_ in stored.timers):
            yield f"table {id_} is {table.stage}, and has {'no' if id_ in live else 'a'} timer"
        if (id_ in live) == (TABLE.name(id_) in stored.expiring):
            yield f"table {id_} is {table.stage}, and {'expires' if id_ in live else 'never expires'}"
    for id_, table in live.items():
        if venue := table.venue:
            group = stored[GROUP].get(venue.group)
            if not group or id_ not in group.tables_in(venue.topic) or venue.chat != group.chat:
                yield f"table {id_} is not where its group {venue.group} has it"


def _groups(stored):
    for id_, group in stored[GROUP].items():
        if over := set(group.all_tables) - stored.live.keys():
            yield f"group {id_} lists {over}, which are over"
        aliases = map(stored[ALIAS].get, (*map(str, group.chats), spare_alias(group.chat)))
        if any(alias.group != id_ for alias in aliases if alias):
            yield f"a chat of group {id_} leads to another group"


def _people(stored):
    """Whatever holds a person's id is listed under that person, or /forgetme would miss it."""
    live, accounts = stored.live, {int(user): account for user, account in stored[ACCOUNT].items()}
    listed = {(int(user), id_) for kind in (PAST, ERASURE) for user, ids in stored[kind].items() for id_ in ids}
    playing = {(user, id_) for user, account in accounts.items() for id_ in account.tables}
    held = {(user, id_) for id_, table in stored[TABLE].items() for user in _users(table)}
    held |= {(user, id_.split(":")[0]) for id_, round_ in stored[RECORDING].items() for user in round_.users if user}
    for user, id_ in held - listed - playing:
        yield f"table {id_} or a round of it holds {user}, who does not list it"
    for user, id_ in playing ^ {(user, id_) for id_, table in live.items() for user in table.known}:
        yield f"account {user} and table {id_} disagree on whether they play there"
    waiting = {(user, id_) for id_, group in stored[GROUP].items() for user in group.waiting}
    for user, id_ in waiting ^ {(user, id_) for user, account in accounts.items() for id_ in account.awaits}:
        yield f"account {user} and group {id_} disagree on whether they wait for a game"
    enrolled = {(member.user, id_) for id_, roster in stored[ROSTER].items() for member in roster.values()}
    for user, id_ in enrolled ^ {(user, id_) for user, account in accounts.items() for id_ in account.groups}:
        yield f"account {user} and the roster of {id_} disagree on whether they have played there"


def _users(table):
    deals = (table.holders, *(entry.holders for entry in table.sheet), *table.dealt_ahead)
    return {*table.known, *(user for holders in deals for user in holders if user)}
