"""How a route reaches the table and the saved games, without holding up the loop."""

from asyncio import to_thread
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from starlette.requests import HTTPConnection

from companion.games.history import History
from companion.games.prompt import Prompt
from companion.table.match import load_history
from companion.table.storage.journal import Journal
from companion.table.table import NoGameError, Table, _Replayed
from companion.web.context import table_of

T = TypeVar("T")


class Shown(NamedTuple):
    """The current game as it was last saved."""

    game: int
    history: History
    prompt: Prompt
    scene: int
    undo: str | None


class Window:
    """Watches the table, so that the loop can say how the game stands while the table is busy."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.update()

    def update(self) -> None:
        play = self._table.play
        self.shown = (
            Shown(play.match.id, play.match.history, play.prompt, play.scene, play.undo_label)
            if play
            else None
        )


def shown(connection: HTTPConnection) -> Shown:
    window: Window = connection.app.state.window
    if (now := window.shown) is None:
        raise NoGameError
    return now


def is_current(connection: HTTPConnection, game: int) -> bool:
    now: Shown | None = connection.app.state.window.shown
    return now is not None and now.game == game


async def change(connection: HTTPConnection, work: Callable[[], T]) -> T:
    """Change the table, in turn with its other events. The answer comes once that is saved."""
    return await table_of(connection)._inbox.ask(work)


async def look(connection: HTTPConnection, read: Callable[[], T]) -> T:
    """Run something short on the table's thread, between events."""
    return await table_of(connection)._inbox.read(read)


async def from_disk(connection: HTTPConnection, read: Callable[[Journal], T]) -> T:
    """Read the saved games on another thread, however long that takes."""

    def apart() -> T:
        from companion.table.saves._reading import reading

        table = table_of(connection)
        with reading(table.journal.folder) as journal:
            journal._give_way = table._inbox.give_way
            return read(journal)

    return await to_thread(apart)


async def history_of(connection: HTTPConnection, game: int | None) -> History:
    """Any game; by default the current one."""
    now = connection.app.state.window.shown
    if game is None or (now and now.game == game):
        return (now or shown(connection)).history
    return await from_disk(connection, lambda journal: load_history(journal, game))


async def change_with(connection: HTTPConnection, game: int, work: Callable[[], T]) -> T:
    """`change`, for work that needs a past game. That is replayed first, on another thread."""
    table = table_of(connection)

    def replay(journal: Journal) -> _Replayed:
        history = load_history(journal, game)
        return _Replayed(game, journal._length(game), history)

    replayed = await from_disk(connection, replay)

    def with_it() -> T:
        table._replayed = replayed
        try:
            return work()
        finally:
            table._replayed = None

    return await change(connection, with_it)
