"""Scans maps and models, and rolls out a battle, as Dask tasks.

    python on_dask.py FOLDER [SCHEDULER]

Every worker needs thaw, and FOLDER at the same path. With no scheduler, two local workers run.
"""

import sys
from pathlib import Path

import thaw
import thaw.m3
from distributed import Client, LocalCluster


def open_ground(path: Path) -> tuple[str, int]:
    found = thaw.Map(path)
    return found.name, int((found.grid("pathing") > 0).sum())


def vertices(path: Path) -> int:
    return len(thaw.m3.M3(path).mesh().positions)


def roll_out(start: thaw.World, reinforcements: int) -> tuple[int, int]:
    with start.clone() as world:  # a worker's tasks share `start`
        world.spawn("Marine", 1, 26, 32, reinforcements)
        units = world.observe()
        world.order(units["id"][units["owner"] == 1], "attack", at=(38, 32))
        world.step(16 * 20)
        return world.player(1).units_killed, world.hash


def battlefield(blank_map: Path) -> thaw.World:
    world = thaw.World(blank_map)
    world.spawn("Marine", 1, 28, 32, 2)
    world.spawn("Zergling", 2, 38, 32, 8)
    return world


def run(client: Client, folder: Path) -> None:
    maps, models = sorted(folder.rglob("*.SC2Map")), sorted(folder.rglob("*.m3"))
    tasks = client.map(open_ground, maps) + client.map(vertices, models)
    for path, task in zip(maps + models, tasks, strict=True):
        try:
            print(f"{path.name}: {task.result()}")
        except thaw.Error as error:  # it keeps its file and offset on the way back
            print(error)

    start = client.scatter(battlefield(thaw.Map().path.with_name("Blank.SC2Map")), broadcast=True)
    battles = {extra: client.submit(roll_out, start, extra) for extra in (0, 4, 8)}
    for extra, (kills, state) in client.gather(battles).items():
        print(f"{extra} more Marines: {kills} kills, hash {state:016x}")


if __name__ == "__main__":
    cluster = (
        sys.argv[2]
        if len(sys.argv) > 2
        else LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    )
    with Client(cluster) as client:
        run(client, Path(sys.argv[1]).resolve())
