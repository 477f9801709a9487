import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import thaw


def test_two_workers_answer_as_one_process(checkout: Path, blank: Path, tmp_path: Path) -> None:
    pytest.importorskip("distributed")
    shutil.copytree(blank, tmp_path / blank.name)
    marine = shutil.copy(next(blank.parents[1].rglob("Marine.m3")), tmp_path)
    (tmp_path / "Cut.m3").write_bytes(Path(marine).read_bytes()[:100])
    example = checkout / "docs/examples/on_dask.py"
    here = runpy.run_path(str(example))
    with pytest.raises(thaw.FormatError) as cut:
        here["vertices"](tmp_path / "Cut.m3")
    battles = {extra: here["roll_out"](here["battlefield"](blank), extra) for extra in (0, 4, 8)}
    assert battles[0][0] < battles[8][0]
    printed = subprocess.check_output([sys.executable, example, tmp_path], text=True, timeout=120)
    assert printed.splitlines() == [
        f"Blank.SC2Map: {here['open_ground'](blank)}",
        str(cut.value),
        f"Marine.m3: {here['vertices'](Path(marine))}",
        *(f"{n} more Marines: {kills} kills, hash {h:016x}" for n, (kills, h) in battles.items()),
    ]
