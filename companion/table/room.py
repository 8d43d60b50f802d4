"""A table with everything that goes on around it."""

from collections.abc import Iterable
from contextlib import suppress

from companion.games._teams import JoinTeam
from companion.games.errors import RuleError
from companion.games.game import Entry
from companion.games.lines import Json
from companion.games.people import Join, _answering_to
from companion.table._deadlines import earliest
from companion.table._panel.lobby import can_start
from companion.table._panel.page import Desk
from companion.table._panel.panel import Panel
from companion.table.displays.time_left import Pace
from companion.table.players.bots import Bots, levels_in
from companion.table.players.phones import Guests
from companion.table.table import Table

_AGAIN = "again after"


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.bots = Bots(table)
        self.guests = Guests(table, self.bots)
        self.pace = Pace(table)
        self._has_host = True
        """False in the demo, where nobody has NEXT or UNDO."""
        self._panel = Panel(Desk(table, self._play_again))

    @property
    def deadline(self) -> float | None:
        return earliest(self.table.deadline, self.bots.deadline, self._panel.deadline)

    def same_table(self, game: int) -> Json:
        """A set-up line for those who are still in a game, as they now sit, with the same house rules."""
        return self._same_table(game, ())

    def _same_table(self, game: int, newcomers: Iterable[str]) -> Json:
        from companion.table.storage._again import carried_on

        history = self.table.history_of(game)
        rules, setup = history.game, history.setup.model_dump(mode="json", exclude_unset=True)
        here = [seat for seat in history.seats if not seat.home]
        entries: list[Entry] = [(seat.name, seat.team) for seat in here]
        entries += [(name, None) for name in newcomers if not _answering_to(here, name)]
        if not entries:
            raise RuleError("everyone has gone home: set up a new game")
        again: Json = setup | rules.enrol(entries)
        for player, seat in zip(again["players"], here, strict=False) if rules._teaming else ():
            player |= {"members": list(seat.members)} if seat._is_team else {}
        began = [s.number for s in rules.seats(rules.start(history.setup)) if s.name == setup[rules.first]]
        again[rules.first] = next((s.name for s in here if s.number in began), entries[0][0])
        if again.pop("cast", None) is not None and history.setup.cards == "paper":
            again["cast"] = {seat.name: seat.printed_as for seat in here}
        if faces := {seat.name: seat._face for seat in here if seat._face}:
            again["faces"] = faces
        if rules.bot:
            levels = levels_in(self.table.journal, game, history)
            again["bots"] = {seat.name: levels[seat.number] for seat in here if seat.number in levels}
        return carried_on(self.table.journal, game, again, rules.first)

    def play_again(self, game: int) -> None:
        """Whoever gave their name during the final screen joins too."""
        self._play_again(game, None)

    def _play_again(self, game: int, rules: Json | None) -> None:
        with self.table.changing():
            setup, waiting = self.same_table(game), self.guests.list.waiting
            if waiting and not can_start(setup):  # Too few are left without them.
                setup = self._same_table(game, waiting.values())
            setup |= {"rules": rules} if rules else {}
            if self._has_just_begun(game, setup):
                return
            self.table.start(setup)
            self.table.playing.match.keep(_AGAIN, game)
            for guest, name in waiting.items():
                with suppress(RuleError):  # Joining has been closed since.
                    self.guests._take(guest, name, is_approved=True)

    def _has_just_begun(self, game: int, setup: Json) -> bool:
        """A second tap finds the game that the first began. People may have joined, but not played."""
        match = self.table.play.match if self.table.play else None
        if match is None or match.id == game:
            return False
        if not all(isinstance(each.action, Join | JoinTeam | None) for each in match.history._scored_past()):
            return False
        return bool(match.note(_AGAIN) == game) or self.same_table(match.id) == setup

    def tick(self) -> None:
        self.bots.act()
        self._panel.tick()
        self.table.tick()
