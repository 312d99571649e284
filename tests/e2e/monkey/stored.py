"""All that the store holds at one instant."""

from collections import defaultdict

from napoleon_tg.store.documents import KINDS, TABLE
from napoleon_tg.store.lost_timers import MARK
from napoleon_tg.table import Stage

_EVERYTHING = """
local all = {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  local kind = redis.call('TYPE', key).ok
  local value = kind == 'string' and redis.call('GET', key) or kind == 'zset' and redis.call('ZRANGE', key, 0, -1) or ''
  all[#all + 1] = { key, redis.call('PTTL', key), value }
end
return all
"""


class Stored:
    """Every commit is whole, so what the checks ask of this holds in full play and after a kill too."""

    def __init__(self, prefix, rows):
        self.names, self.expiring = set(), set()
        self.timers, self.queue = set(), set()
        self._documents = defaultdict(dict)
        for key, milliseconds, value in rows:
            assert key.decode().startswith(prefix), f"{key} is not under the bot's prefix"
            name = key.decode().removeprefix(prefix)
            kind, _, id_ = name.partition(":")
            self.names.add(name)
            if milliseconds >= 0:
                self.expiring.add(name)
            if name in ("timers", "queue"):
                setattr(self, name, {member.decode() for member in value} - {MARK})
            elif kind in KINDS:
                self._documents[kind][id_] = KINDS[kind].decode(id_, value)

    @classmethod
    async def read(cls, store):
        return cls(store.prefix, await store.redis.eval(_EVERYTHING, 0))

    def __getitem__(self, kind):
        """The documents of one kind, by id."""
        return self._documents[kind.prefix]

    @property
    def live(self):
        return {id_: table for id_, table in self[TABLE].items() if table.stage is not Stage.OVER}
