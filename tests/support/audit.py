"""A match under faults, played so that a lost tap stalls it and a doubled one shows in its score."""

from .scores.made_up_past import read_ranking, tally
from .scores.tally import Tally
from .tables import open_table, parse_score


async def audited_table(telegram, rounds=1, *, tap_again_after=None, **options):
    """A table of four that has been dealt to, and its audit."""
    table = await open_table(telegram, 4, f"/new {rounds}", tap_again_after=tap_again_after, **options)
    return table, Audit(table, rounds)


class Audit:
    """A prompt shown twice gets the same choice twice. The second is sent only if `tap_again_after` is set."""

    def __init__(self, table, rounds):
        self.table, self.rounds = table, rounds
        self.tally = Tally(table)
        self.taps = {}
        """By their data."""
        for seed, player in enumerate(table.players):
            self._script(player, seed)

    def _script(self, player, seed):
        person, choose, send, note = player.person, player.choose, player.person.tap, player.on_tap

        def same_choice(panel):
            turn = max(data.split(":")[3] for button in panel.buttons if (data := button.callback_data))
            player.random.seed(f"{seed}/{turn}")
            return choose(panel)

        def tap_once(panel, button):
            if isinstance(button, str):
                return send(panel, button)
            if (earlier := self.taps.get(button.callback_data)) and not player.tap_again_after:
                return earlier
            tap = send(panel, button)
            self.taps.setdefault(button.callback_data, tap)
            note(player, panel, button, tap)
            return tap

        player.choose, person.tap, player.on_tap = same_choice, tap_once, None

    async def play(self, taps):
        """Returns once so many more taps have been made."""
        enough = len(self.taps) + taps
        await self.table.play_until(lambda: len(self.taps) >= enough)

    async def watch(self, taps):
        """The same, while another task plays."""
        enough = len(self.taps) + taps
        await self.table.wait_for(lambda: len(self.taps) >= enough)

    async def finish(self):
        """Plays the match out, and holds the podium, /score and /ranking against the tally."""
        table, names = self.table, self.tally.names
        podium = await table.play_to_end()
        assert self.tally.rounds == self.rounds
        assert len({result.text for result in table.results}) == self.rounds
        totals = dict(self.tally.totals)
        assert parse_score(podium.text, names) == totals
        assert parse_score((await table.ask("/score@NapoleonBot", "Final score")).text, names) == totals
        ranking = await table.ask("/ranking@NapoleonBot", "Ranking")
        assert parse_score(ranking.text, names) == totals
        assert read_ranking(ranking) == tally([totals]), "The match counts once"
