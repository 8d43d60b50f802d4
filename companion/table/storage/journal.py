"""Every game's record, on disk. Each write is one synced transaction, unless it is made with others."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.games.errors import MissingError
from companion.games.lines import Json
from companion.games.record import write_line
from companion.table.storage._commits import Commits
from companion.table.storage.database import FILE_NAME, StorageError, connect, crc, explained, parsed

# Named outright, because a Pi has no clock: the latest date need not be the latest game.
CURRENT = "current game"
_GROUP_CHANGES = "group changes"
_TIE = "group"
"""A note: the game's group, and who its players are there."""
_ERASING = "erasing"
"""A setting, for as long as something that was deleted may still be in a file."""


class Journal:
    """Beside its record, a game has notes: what the table must remember, but is no part of the score."""

    def __init__(
        self, folder: Path, name: str = FILE_NAME, *, _connection: sqlite3.Connection | None = None
    ) -> None:
        self.folder = folder
        self.on_write: Callable[[int, int], None] = lambda game, lines: None
        """Told how many lines a game has, once they are on disk."""
        self._give_way: Callable[[], None] = lambda: None
        """Called before each line is replayed. A reader beside a running table may rest there."""
        self._db = _connection or connect(folder, name)
        self._commits = Commits(self._db, folder / name, self._synced)
        self._written: int | None = None
        """The game whose record has grown since the last sync."""

    def close(self) -> None:
        with self._commits.lock:
            self._commits.close()
            self._db.close()

    @property
    def current(self) -> int | None:
        game: int | None = self.setting(CURRENT)
        return game

    @property
    def changes(self) -> int:
        return self._db.total_changes

    def make_current(self, game: int) -> None:
        self.set(CURRENT, game)

    def games(self, note: str, *, limit: int = -1, before: int | None = None) -> list[tuple[int, str, Any]]:
        """Each game's number, start and one of its notes, latest first."""
        rows = self._read(
            "SELECT id, started, value FROM games JOIN notes ON game = id AND key = ? "
            "WHERE id < coalesce(?, id + 1) ORDER BY id DESC LIMIT ?",
            *(note, before, limit),
        )
        return [(game, started, parsed(value)) for game, started, value in rows]

    def delete(self, game: int) -> None:
        self.setup(game)
        with self.at_once():
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
            if game == self.current:
                self._set(CURRENT, None)

    def add_game(
        self,
        setup: Json,
        lines: Sequence[Json],
        *,
        notes: Mapping[str, Any],
        current: bool,
        started: str | None = None,
    ) -> int:
        """Keep a new game. `setup` is its first line with supplies, such as the deck, filled in."""
        started = started or _stamp(setup.get("date"))
        with self.at_once():
            (game,) = self._db.execute("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence").fetchone()
            self._put("INSERT INTO games", game, started, write_line(setup))
            self._insert(game, lines, notes)
            if current:
                self._set(CURRENT, game)
        return int(game)

    def write(self, game: int, lines: Sequence[Json] = (), notes: Mapping[str, Any] | None = None) -> None:
        with self.at_once():
            self._insert(game, lines, notes or {})

    def setup(self, game: int) -> str:
        rows = self._read("SELECT setup FROM games WHERE id = ?", game) if 0 < game < 2**63 else []
        if not rows:
            given = self._read("SELECT coalesce(max(seq), 0) FROM sqlite_sequence")[0][0]
            raise MissingError(
                f"game {game} has been deleted" if 0 < game <= given else f"the history has no game {game}"
            )
        return str(rows[0][0])

    def _started(self, game: int) -> str:
        self.setup(game)
        return str(self._read("SELECT started FROM games WHERE id = ?", game)[0][0])

    def lines(self, game: int) -> list[str]:
        return [text for (text,) in self._read("SELECT text FROM lines WHERE game = ? ORDER BY number", game)]

    def record(self, game: int) -> str:
        self.setup(game)
        return "".join(f"{line}\n" for line in self.lines(game))

    def line_with_id(self, game: int, client_id: str | int) -> Json | None:
        rows = self._read("SELECT text FROM lines WHERE game = ? AND client_id = ?", game, _id_key(client_id))
        return parsed(rows[0][0]) if rows else None

    def note(self, game: int, key: str) -> Any:
        rows = self._read("SELECT value FROM notes WHERE game = ? AND key = ?", game, key)
        return parsed(rows[0][0]) if rows else None

    def notes(self, game: int) -> Json:
        rows = self._read("SELECT key, value FROM notes WHERE game = ?", game)
        return {key: parsed(value) for key, value in rows}

    def setting(self, key: str) -> Any:
        rows = self._read("SELECT value FROM settings WHERE key = ?", key)
        return parsed(rows[0][0]) if rows else None

    def set(self, key: str, value: Any) -> None:
        with self.at_once():
            self._set(key, value)

    def _set(self, key: str, value: Any) -> None:
        self._put("REPLACE INTO settings", key, json.dumps(value))

    def _put(self, statement: str, *row: object) -> None:
        self._db.execute(f"{statement} VALUES ({'?, ' * len(row)}?)", (*row, crc(row)))

    def _insert(self, game: int, lines: Sequence[Json], notes: Mapping[str, Any]) -> None:
        for number, line in enumerate(lines, start=self._length(game) + 1 if lines else 0):
            client_id = None if line.get("id") is None else _id_key(line["id"])
            # A record made elsewhere may use an id twice. Both lines count, and a retry matches the first.
            if client_id and self.line_with_id(game, line["id"]):
                client_id = None
            self._put("INSERT INTO lines", game, number, write_line(line), client_id)
        for key, value in notes.items():
            self._put("REPLACE INTO notes", game, key, json.dumps(value))
        if lines:
            self._written = game

    def _length(self, game: int) -> int:
        return int(self._read("SELECT coalesce(max(number), 0) FROM lines WHERE game = ?", game)[0][0])

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._commits.lock:
            self._commits.catch_up()
            with explained(f"read the scores in {self.folder}"):
                return self._db.execute(query, values).fetchall()

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Whatever is written inside is one transaction."""
        with self._commits.writing():
            yield

    def _synced(self) -> None:
        game, self._written = self._written, None
        with suppress(StorageError):  # What was written is safe, so its writer must not hear of a fault.
            if game is not None and (lines := self._length(game)):
                self.on_write(game, lines)


def _stamp(date: str | None = None) -> str:
    """A set-up's date, or else this moment, as it is stored: in UTC, so that two compare as text."""
    time = datetime.fromisoformat(date) if date else datetime.now(UTC)
    if time.tzinfo is None:
        with suppress(OSError):  # Windows knows no local time for the first hours of 1970.
            time = time.astimezone()
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")


def _id_key(client_id: str | int) -> str:
    """As an action reads it: `true` is 1."""
    return json.dumps(client_id if isinstance(client_id, str) else int(client_id))
