import copy
import pickle
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import thaw


def battle(place: Path, seed: int = 0) -> thaw.World:
    world = thaw.World(place, seed=seed)
    marines = world.spawn("Marine", 1, 26, 32, 8)
    world.spawn("Zergling", 2, 38, 32, 6)
    assert world.order(marines, "attack", at=(38, 32))
    return world


def played(world: thaw.World) -> int:
    world.step(200)
    return world.hash


def test_the_demo_is_won(checkout: Path) -> None:
    world = thaw.World()
    assert world.outcome == "none"
    world.execute((checkout / "docs/examples/win.scenario").read_text())
    summary = world.summary()
    assert (world.outcome, world.tick) == (summary["outcome"], summary["tick"])
    assert (summary["outcome"], summary["hash"]) == ("victory", f"{world.hash:016x}")
    assert world.player(1).structures_killed > 0


def test_units_are_observed_as_they_are_ordered(blank: Path) -> None:
    world = thaw.World(thaw.Map(blank))
    (marine,) = world.spawn("Marine", 1, 10, 12)
    world.spawn("Zergling", 2, 55, 55, 3)
    assert list(world.type_names[world.observe()["type"]]) == ["Marine"] + 3 * ["Zergling"]
    (seen,) = world.observe(player=1)
    assert [seen[key] for key in ("id", "owner", "x", "y", "life_max")] == [marine, 1, 10, 12, 45]
    assert world.order(marine, at=(14, 12)) and world.order([marine], at=(14, 16), queue=True)
    world.step(4)
    (seen,) = world.observe(1)
    assert seen["order_count"] == 2 and seen["flags"] & thaw.UnitFlag.MOVING
    world.step(100)
    assert tuple(world.observe(1)[0][["x", "y"]]) == pytest.approx((14, 16), abs=0.1)


def test_an_array_of_ids_is_ordered_onto_a_target(blank: Path) -> None:
    world = battle(blank)
    units = world.observe()
    world.step(40)
    assert world.order(units["id"][units["owner"] == 1], target=units["id"][-1])
    world.step(200)
    assert units["id"][-1] not in world.observe()["id"]


def test_a_refused_order_is_false_and_says_why(blank: Path) -> None:
    world = thaw.World(blank)
    assert not world.order(world.spawn("SupplyDepot", 1, 20, 20), "move", at=(30, 30))
    assert not world.order([], "move", at=(30, 30))
    marines = world.spawn("Marine", 1, 30, 20)
    assert not world.order(marines, "Dance", at=(30, 30)) and "no such" in str(world.refusal)
    assert world.order(marines, "move", at=(30, 30)) and not world.refusal


def test_execute_returns_what_is_printed(blank: Path) -> None:
    world = thaw.World(blank)
    assert world.execute("spawn Marine 1 20 20\nselect all\nwait 3") == [] and world.tick == 3
    assert "Marine" in "".join(world.execute("unitinfo"))
    with pytest.raises(thaw.Error) as caught:
        world.execute("wait 1\nnonsense")
    assert caught.value.line == 2


@pytest.mark.parametrize(
    "mistake",
    [
        lambda world: world.step(-1),
        lambda world: world.step(2**32),
        lambda world: world.step(2**32 - 1),
        lambda world: world.spawn("Nobody", 1, 5, 5),
        lambda world: world.spawn("Marine", 16, 5, 5),
        lambda world: world.spawn("Marine", 1, float("nan"), 5),
        lambda world: world.spawn("Marine", 1, 5, 5, count=2**31),
        lambda world: world.order(2**32 + 1, at=(5, 5)),
        lambda world: world.order(1),
        lambda world: world.observe(16),
        lambda world: world.player(16),
    ],
)
def test_a_mistake_changes_nothing(blank: Path, mistake: Callable[[thaw.World], object]) -> None:
    world = battle(blank)
    before = world.hash
    with pytest.raises(thaw.Error):
        mistake(world)
    assert world.hash == before


@pytest.mark.parametrize(
    "twin_of", [thaw.World.clone, copy.copy, copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w))]
)
def test_a_twin_plays_alike_and_alone(twin_of: Callable[[thaw.World], thaw.World]) -> None:
    world = thaw.World(seed=2**63)
    world.order(world.spawn("Marine", 1, 40, 30, 4), "attack", at=(62, 36))
    world.step(50)
    twin = twin_of(world)
    expected = played(world)
    world.close()
    assert twin.tick == 50 and played(twin) == expected
    assert twin.execute("select all\nunitinfo")
    assert pickle.loads(pickle.dumps(twin)).hash == expected


def test_restore_goes_back_any_number_of_times(blank: Path) -> None:
    world = battle(blank)
    saved = world.clone()
    expected = played(world)
    for _ in range(2):
        world.restore(saved)
        assert world.tick == 0 and played(world) == expected
    assert pickle.loads(pickle.dumps(world)).hash == expected


def test_a_pickle_for_another_map_is_refused(blank: Path, tmp_path: Path) -> None:
    folder = shutil.copytree(blank, tmp_path / "Edited.SC2Map")
    saved = pickle.dumps(battle(folder))
    (folder / "Objects").write_text(
        '<PlacedObjects><ObjectUnit Id="1" Position="9,9,0" UnitType="SCV" Player="1"/>'
        "</PlacedObjects>"
    )
    with pytest.raises(thaw.FormatError, match="does not play the same"):
        pickle.loads(saved)


def test_threads_clone_one_world_and_step_their_own(blank: Path) -> None:
    start = battle(blank)
    with ThreadPoolExecutor(8) as pool:
        hashes = set(pool.map(lambda _: played(start.clone()), range(32)))
    assert hashes == {played(start)} != {played(battle(blank, seed=1))}


def test_python_runs_during_a_step_but_may_not_touch_that_world(blank: Path) -> None:
    world = battle(blank)
    refused = threading.Event()

    def step_until_refused() -> None:
        while not refused.is_set():
            try:
                world.step(2000)
            except thaw.StateError:
                continue

    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(step_until_refused)
        try:
            with pytest.raises(thaw.StateError, match="another thread"):
                while not stepping.done():
                    world.observe()
        finally:
            refused.set()
        stepping.result()


def test_a_closed_world_refuses_and_its_arrays_last(blank: Path) -> None:
    with battle(blank) as world:
        units = world.observe()
    world.close()
    uses: list[Callable[[], object]] = [world.step, world.observe, world.clone]
    uses.append(lambda: battle(blank).restore(world))
    for use in uses:
        with pytest.raises(thaw.StateError, match="closed"):
            use()
    assert np.array_equal(units["id"], range(1, 15))
