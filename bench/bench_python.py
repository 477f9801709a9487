"""The Python package: a map's identity against sc2reader, and World.step against C."""

import os
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import thaw

ROUNDS = 15
TICKS = 160
ARMY = 100
# The best rate that the corpus's maps/README.md gives, for where sc2reader is not installed.
SC2READER_MAPS_PER_SECOND = 420
ROW = "{:<40} {:>11}  {:<13} {:>11} {:>6} {:>8}{}"

Work = Callable[[], object]


def least_ms(*turns: Callable[[], Work]) -> list[float]:
    """Each turn prepares its work, untimed. They alternate, and the least CPU time counts."""
    best = [float("inf")] * len(turns)
    for _ in range(ROUNDS):
        for index, prepare in enumerate(turns):
            work = prepare()
            start = time.process_time()
            work()
            best[index] = min(best[index], 1000 * (time.process_time() - start))
    return best


def report(name: str, ms: float, peer: str, peer_ms: float, target: float) -> bool:
    met = ms / peer_ms <= target
    cells = f"{ms:.2f} ms", peer, f"{peer_ms:.2f} ms", f"{ms / peer_ms:.2f}", target
    print(ROW.format(name, *cells, "" if met else "  MISSED"), flush=True)
    return met


def time_identities() -> bool:
    corpus = os.environ.get("THAW_CORPUS") or Path(__file__).parents[2] / "shared/corpus"
    paths = sorted(Path(corpus, "maps/archives").glob("*.SC2Map"))
    if not paths:
        print("skipped: the corpus has no maps/archives; set THAW_CORPUS")
        return True
    name = f"python: the identity of {len(paths)} maps"

    def with_thaw() -> object:
        return [(m.width, m.height, m.playable, m.theme, m.planet) for m in map(thaw.Map, paths)]

    if not find_spec("sc2reader"):
        print(f"sc2reader is not installed: taking its {SC2READER_MAPS_PER_SECOND} maps a second")
        peer_ms = 1000 * len(paths) / SC2READER_MAPS_PER_SECOND
        return report(name, least_ms(lambda: with_thaw)[0], "as recorded", peer_ms, 0.2)

    import sc2reader

    def with_peer() -> object:
        return [sc2reader.load_map(str(path)).map_info.width for path in paths]

    ms, peer_ms = least_ms(lambda: with_thaw, lambda: with_peer)
    return report(name, ms, "sc2reader", peer_ms, 0.2)


def armies() -> thaw.World:
    """They march toward each other, and meet as the time ends: none has died by then."""
    world = thaw.World(thaw.Map().path.with_name("Blank.SC2Map"), data=())
    for player, start, goal in (1, 8, 56), (2, 56, 8):
        world.order(world.spawn("Marine", player, start, 32, ARMY), "move", at=(goal, 32))
    world.step()  # the first tick builds the router's tables
    return world


def time_steps() -> bool:
    def from_python() -> Work:
        world = armies()

        def work() -> None:
            for _ in range(TICKS):
                world.step()

        return work

    def in_c() -> Work:
        world = armies()
        return lambda: world.step(TICKS)  # one call, in which libthaw's own loop runs

    trial = armies()
    trial.step(TICKS)
    moving = np.count_nonzero(trial.observe()["flags"] & thaw.UnitFlag.MOVING)
    if len(trial.observe()) != 2 * ARMY or moving < ARMY:
        sys.exit("benchmark failed: the armies did not stay whole and on the move")

    ms, c_ms = least_ms(from_python, in_c)
    return report(f"python: {TICKS} steps of {2 * ARMY} units", ms, "C", c_ms, 1.1)


if __name__ == "__main__":
    print(ROW.format("figure", "thaw", "peer", "", "ratio", "target", ""))
    sys.exit(0 if all([time_identities(), time_steps()]) else 1)
