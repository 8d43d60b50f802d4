"""From the referee's knowing of a press to its sign on the matrix and the display, on the slow computer."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random

from benchmarks.kit import games
from benchmarks.kit.broadcast import Broadcast, broadcast, compare, lull
from benchmarks.kit.browsers import PATIENCE_SECONDS, Browser, Visitors
from benchmarks.kit.fingers import GAP_SECONDS, one_by_one
from benchmarks.kit.report import conclude, option
from benchmarks.kit.scrambles import armed
from benchmarks.kit.servers import scratch, tableside
from benchmarks.kit.slow.computer import SlowComputer, introduce, slow_computer
from hardware.frames import text_frames

FRAME_MS = 1000 / 60
HELD_SECONDS = 0.5
"""How long the disk is held for a sign that doesn't come."""
MATRIX_ONLY = "format = 1\nseats = []\nnext = false\nundo = false\n"
"""With buttons on the pins the referee would wait out their latency, and wouldn't know at once."""


@dataclass
class Samples:
    ours: list[float] = field(default_factory=list)
    bare: list[float] = field(default_factory=list)
    matrix: list[float] = field(default_factory=list)
    display: list[float] = field(default_factory=list)
    with_a_sync: int = 0


async def matrix_says(computer: SlowComputer, since: float) -> float:
    """When the key word of the verdict came up. After a tie it is another."""
    wanted = {text_frames(word, computer.rig.matrix.width)[0].tobytes() for word in ("GRAD?", "COIN")}
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            for at, frame in computer.rig.frames(since=since):
                if frame.tobytes() in wanted:
                    return at
            await asyncio.sleep(0.02)


async def sample(computer: SlowComputer, display: Browser, order: dict[str, Browser], into: Samples) -> None:
    """The last two presses, made 30 ms apart, arrive together. Then there is nobody to wait for."""
    *quick, deciding, flunkout = order.values()
    await one_by_one(phone.touch for phone in quick)
    await display.shows(f'class="flash">{len(quick)}<')
    with computer.disk.held():
        async with lull():
            began = time.monotonic()
            await deciding.touch(began - GAP_SECONDS)
            await flunkout.touch(began)
            shown = asyncio.create_task(display.shows("Whose name is on the quatro?"))
            await asyncio.wait([shown], timeout=HELD_SECONDS)
        lit = asyncio.create_task(matrix_says(computer, began))
        await asyncio.wait([lit], timeout=began + HELD_SECONDS - time.monotonic())
    on_display, on_matrix = await shown, await lit
    for phone in (deciding, flunkout):
        await phone.touch(time.monotonic(), down=False)
    ended = max(on_display, on_matrix)
    into.with_a_sync += any(began < sync.ended < ended for sync in computer.disk.syncs)
    for times, at in ((into.ours, ended), (into.display, on_display), (into.matrix, on_matrix)):
        times.append((at - began) * 1000)


async def bare_sample(ours: SlowComputer, baseline: Broadcast, shown: list[Browser]) -> float:
    """The two share a core, so Tableside stands still meanwhile."""
    await baseline.load(shown)
    ours.freeze(0.1)
    return await baseline.send()


async def measure(scrambles: int) -> Samples:
    samples, luck, names = Samples(), Random(0), games.names(games.USUAL_TABLE)
    with scratch() as folder, slow_computer() as computer, slow_computer() as twin:
        (folder / "rig.toml").write_text(MATRIX_ONLY)
        with tableside(folder, "--speed", "10", on=computer) as server:
            async with Visitors(server) as host, broadcast(folder, len(names) + 1, on=twin) as baseline:
                await host.ask("/api/game", games.setup(len(names)))
                phones = dict(zip(names, await host.phones(names), strict=True))
                display = await host.open()
                for phone in phones.values():
                    await phone.settles()
                for number in range(scrambles):
                    await armed(display, (await host.order("undo" if number else "next"))["scene"])
                    await asyncio.sleep(GAP_SECONDS)
                    order = {name: phones[name] for name in luck.sample(names, len(names))}
                    await sample(computer, display, order, samples)
                    samples.bare.append(await bare_sample(computer, baseline, [*phones.values(), display]))
    return samples


def main() -> None:
    scrambles = option(__doc__, "scrambles", 300)
    computer = introduce()
    samples = asyncio.run(measure(scrambles))
    print(f"{scrambles} scrambles of {games.USUAL_TABLE} phones, from the last press to the result")
    rows = {
        "Tableside, to both": samples.ours,
        "Bare broadcast, to the phones and a display": samples.bare,
        "Tableside, to the matrix": samples.matrix,
        "Tableside, to the display": samples.display,
    }
    targets = {
        f"{samples.with_a_sync} of {len(samples.ours)} had a sync in them (none)": not samples.with_a_sync,
    }
    conclude(computer | compare(rows, grace_ms=FRAME_MS) | targets)


if __name__ == "__main__":
    main()
