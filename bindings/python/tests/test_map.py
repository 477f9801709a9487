import csv
import gc
import json
import pickle
import shutil
import struct
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import thaw


def command(*arguments: object) -> Any:
    words = [sys.executable, "-m", "thaw", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)


@pytest.fixture
def copy(blank: Path, tmp_path: Path) -> Path:
    return Path(shutil.copytree(blank, tmp_path / "Kärtchen 地図.SC2Map"))


def test_identity_is_the_commands() -> None:
    demo = thaw.Map()
    info = command("map", "info", demo.path)
    assert demo.info() == info
    for key in "name", "width", "height", "theme", "planet":
        assert getattr(demo, key) == info[key]
    assert list(demo.playable) == info["playable"]
    assert {kind: len(getattr(demo, kind)) for kind in info["objects"]} == info["objects"]


def test_objects_are_as_authored(copy: Path) -> None:
    (copy / "Objects").write_text(
        '<PlacedObjects Version="27"><ObjectUnit Id="7" Position="10.5,20.25,1" Rotation="1.5" '
        'Scale="1,2,3" UnitType="MineralField" Player="2" Variation="4" Resources="900"/>'
        '<ObjectPoint Id="8" Position="1,2,0" Type="StartLoc" Name="Süd"/></PlacedObjects>',
        encoding="utf-8",
    )
    found = thaw.Map(copy)
    assert found.units == ((7, "MineralField", "", 2, 10.5, 20.25, 1, 1.5, (1, 2, 3), 4, 900),)
    assert [(p.type, p.name, p.resources) for p in found.points] == [("StartLoc", "Süd", None)]
    assert found.doodads == found.cameras == ()


def test_objects_load_lazily_and_fail_with_a_line(copy: Path) -> None:
    (copy / "Objects").write_text("<PlacedObjects>\n\n<ObjectUnit <")
    found = thaw.Map(copy)
    assert found.width == 64
    with pytest.raises(thaw.FormatError) as caught:
        len(found.units)
    assert (caught.value.file, caught.value.line) == (copy / "Objects", 3)


def test_a_missing_member_is_a_finding(copy: Path) -> None:
    (copy / "Objects").unlink()
    found = thaw.Map(copy)
    assert found.findings == []
    assert found.units == ()
    assert [finding.code for finding in found.findings] == ["missing-member"]


def test_an_error_keeps_its_place_through_a_pickle(copy: Path) -> None:
    (copy / "MapInfo").write_bytes((copy / "MapInfo").read_bytes()[:18])
    with pytest.raises(thaw.TruncatedError) as caught:
        thaw.Map(copy)
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is thaw.TruncatedError
    assert (error.file, error.offset, error.line) == (copy / "MapInfo", 16, None)
    assert str(error) == f"{copy}/MapInfo: at offset 16: {error.message}"


def test_mistakes_are_refused(copy: Path) -> None:
    with pytest.raises(thaw.NotFoundError):
        thaw.Map(copy.with_name("none"))
    with pytest.raises(thaw.ArgumentError, match="zero"):
        thaw.Map(f"{copy}\0.txt")
    with pytest.raises(thaw.ArgumentError, match="placement"):
        thaw.Map().grid("creep")  # type: ignore[arg-type]
    with pytest.raises(thaw.ArgumentError):
        thaw.Map().png(scale=2**32 + 1)
    for x in -1, 1e9, float("nan"):
        with pytest.raises(thaw.ArgumentError):
            thaw.Map().find_path((x, 5), (6, 6))


def test_a_grid_is_a_read_only_view_that_keeps_its_owner() -> None:
    demo = thaw.Map()
    grid = demo.grid("pathing")
    assert grid.shape == (64, 80)
    assert np.shares_memory(grid, demo.grid("pathing"))
    with pytest.raises(ValueError, match="WRITEABLE"):
        grid.flags.writeable = True
    owner = weakref.ref(demo._parts["grids", False])
    row, expected = grid[30], grid[30].copy()
    del demo, grid
    gc.collect()
    assert owner() is not None and (row == expected).all()
    del row
    assert owner() is None


@pytest.mark.parametrize("layer", ["pathing", "placement", "height"])
def test_grids_are_the_commands(layer: Any, tmp_path: Path) -> None:
    demo = thaw.Map()
    command("map", "grid", demo.path, "--layer", layer, "-o", tmp_path / "grid.npy")
    assert np.array_equal(demo.grid(layer), np.load(tmp_path / "grid.npy"))


def test_units_close_their_footprints() -> None:
    demo = thaw.Map()
    hall = next(unit for unit in demo.units if unit.type == "Hatchery")
    cell = int(hall.y), int(hall.x)
    assert (demo.grid("pathing")[cell], demo.grid("pathing", units=True)[cell]) == (255, 0)


def test_threads_find_the_commands_path() -> None:
    demo = thaw.Map()
    expected = command("path", demo.path, 24, 17, 62, 36, "--radius", 0.5)
    with ThreadPoolExecutor(4) as pool:
        routes = list(pool.map(lambda _: demo.find_path((24, 17), (62, 36), radius=0.5), range(16)))
    demo.find_path((62, 36), (24, 17))
    for route in routes:
        assert route.found and route.length == pytest.approx(expected["length"], abs=1e-3)
        assert np.allclose(route.points, expected["points"], atol=1e-3)


def test_the_picture_is_the_commands(tmp_path: Path) -> None:
    demo = thaw.Map()
    command("map", "render", demo.path, "--scale", 2, "-o", tmp_path / "map.png")
    assert demo.png(scale=2) == (tmp_path / "map.png").read_bytes()
    assert demo.png(scale=2, overlays=["pathing"]) != demo.png(scale=2)
    assert struct.unpack(">II", demo._repr_png_()[16:24]) == (76 * 8, 60 * 8)


def test_a_relative_path_outlasts_the_folder(copy: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(copy.parent)
    found = thaw.Map(copy.name)
    monkeypatch.chdir("/")
    again = pickle.loads(pickle.dumps(found))
    assert again.path == copy and np.array_equal(again.grid("height"), found.grid("height"))


def test_real_maps(corpus: Path) -> None:
    with open(corpus / "maps/expected.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        found = thaw.Map(corpus / "maps" / row["file"])
        for key in "width", "height", "theme", "planet":
            assert str(getattr(found, key)) == row[key]
        assert ",".join(map(str, found.playable)) == row["playable"]
        for kind in "units", "doodads", "points", "cameras":
            assert len(getattr(found, kind)) == int(row[kind])


def test_a_real_grid(corpus: Path) -> None:
    found = thaw.Map(corpus / "maps/archives/AbyssalReefLE.SC2Map", data=corpus / "gamedata")
    grid = found.grid("placement")
    truth = (corpus / "maps/truth/AbyssalReefLE.placement.pgm").read_bytes()[-grid.size :]
    assert (grid.ravel() == np.frombuffer(truth, np.uint8)).mean() > 0.995
