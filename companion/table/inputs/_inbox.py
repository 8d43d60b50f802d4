"""How events reach a table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from hardware.signals import Edge, Listener, Source

T = TypeVar("T")
Work = Callable[[], object]


class Inbox:
    """Takes events for a table, and here applies each at once. A running table's `EventQueue` orders them."""

    def __init__(self, table: Listener) -> None:
        self._listener = table

    def put(self, change: Work, *, at: float | None = None) -> None:
        """Change the table, with nobody to answer. `at` is when it was meant, if that was before now."""
        change()

    def look(self, read: Work) -> None:
        """Run this between events, when all that it can see has been saved."""
        read()

    async def ask(self, change: Callable[[], T], *, after_presses: bool = False) -> T:
        """Change the table, and answer once it is saved. `after_presses` lets earlier ones arrive first."""
        return change()

    async def read(self, read: Callable[[], T]) -> T:
        """Like `look`, with an answer."""
        return read()

    def give_way(self) -> None:
        """Long work on another thread calls this often, and rests in it while presses are coming in."""

    def attached(self, source: Source) -> None:
        self._listener.attached(source)

    def detached(self, source: Source) -> None:
        self._listener.detached(source)

    def edge(self, edge: Edge) -> None:
        self._listener.edge(edge)

    def heard(self, source: Source, until: float) -> None:
        self._listener.heard(source, until)

    def lost(self, source: Source, reason: str) -> None:
        self._listener.lost(source, reason)

    def scanned(self, code: str) -> None:
        self.put(partial(self._listener.scanned, code))

    def trouble(self, device: str, message: str | None) -> None:
        self.put(partial(self._listener.trouble, device, message))
