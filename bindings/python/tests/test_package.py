import subprocess
import sys
from pathlib import Path

import thaw


def python(*arguments: object) -> str:
    words = [sys.executable, *map(str, arguments)]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


def test_the_command_loads_neither_numpy_nor_the_library() -> None:
    loaded = python("-c", "import sys, thaw.__main__; print(*sys.modules)").split()
    assert "thaw" in loaded and not {"numpy", "ctypes"} & set(loaded)
    assert thaw.__version__ in python("-m", "thaw", "--version")


def test_every_name_is_documented() -> None:
    for name in thaw.__all__:  # type: ignore[attr-defined]
        kind = getattr(thaw, name)
        members = [value for key, value in vars(kind).items() if not key.startswith("_")]
        methods = [value for value in members if callable(value) or isinstance(value, property)]
        assert all(value.__doc__ for value in [kind, *methods]), name


def test_the_manuals_example(checkout: Path) -> None:
    example = checkout / "docs/examples/skirmish.py"
    assert example.read_text() in (checkout / "docs/python.md").read_text()
    identity, life, position = python(example).splitlines()
    assert identity.startswith("First Thaw") and life.endswith(" 45")
    assert float(position.split()[-1]) > 45
