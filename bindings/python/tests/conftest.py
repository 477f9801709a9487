import os
from pathlib import Path

import pytest
import thaw


@pytest.fixture(autouse=True)
def _built_in_data(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("THAW_DATA", raising=False)


@pytest.fixture(scope="session")
def checkout() -> Path:
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def corpus(checkout: Path) -> Path:
    folder = Path(os.environ.get("THAW_CORPUS") or checkout.parent / "shared/corpus")
    if not folder.is_dir():
        pytest.skip("there is no corpus; set THAW_CORPUS")
    return folder


@pytest.fixture(scope="session")
def blank() -> Path:
    """Level ground of 64 by 64 cells, for players 1 and 2."""
    return thaw.Map().path.with_name("Blank.SC2Map")
