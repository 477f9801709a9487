import csv
import pickle
from pathlib import Path

import pytest
import thaw


@pytest.fixture
def mod(tmp_path: Path) -> Path:
    folder = tmp_path / "Tough.SC2Mod/Base.SC2Data/GameData"
    folder.mkdir(parents=True)
    (folder / "UnitData.xml").write_text(
        '<Catalog>\n<CUnit id="Marine">\n<LifeMax value="99"/>\n</CUnit></Catalog>'
    )
    return tmp_path / "Tough.SC2Mod"


def test_values() -> None:
    catalog = thaw.Catalog()
    assert catalog.get("Unit", "Marine", "LifeMax") == "45"
    assert catalog.get("Unit", "Marine")["CostResource"] == {"Minerals": "50"}
    assert catalog.get("Unit", "Marine", "NoSuchField") is None
    assert "Marine" in catalog.ids("Unit")
    assert catalog.resolve("Marine")["path"].endswith("Marine.m3")
    with pytest.raises(LookupError, match="Nobody"):
        catalog.get("Unit", "Nobody")


def test_provenance_names_the_line_that_wins(mod: Path) -> None:
    edits = thaw.Catalog(mods=mod).provenance("Unit", "Marine", "LifeMax")
    assert [(edit.value, edit.wins) for edit in edits] == [
        ("1", False),
        ("45", False),
        ("99", True),
    ]
    assert (edits[-1].file, edits[-1].line) == (mod / "Base.SC2Data/GameData/UnitData.xml", 3)


def test_a_pickle_keeps_the_layers(mod: Path) -> None:
    catalog = pickle.loads(pickle.dumps(thaw.Map(mods=[mod]).catalog))
    assert catalog.get("Unit", "Marine", "LifeMax") == "99"


def test_the_environment_names_the_data(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("THAW_DATA", str(tmp_path / "none"))
    with pytest.raises(thaw.NotFoundError):
        thaw.Catalog()
    assert thaw.Catalog(data=()).ids("Unit")


def test_real_values_and_their_provenance(corpus: Path) -> None:
    catalog = thaw.Catalog(data=corpus / "gamedata", mods="VoidMulti")
    with open(corpus / "gamedata/expected.tsv", newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["catalog"] == "Unit"]
    assert rows
    for row in rows[::20]:
        query = row["catalog"], row["id"], row["field"]
        value = catalog.get(*query)
        assert value == row["value"] or float(value) == pytest.approx(float(row["value"]), abs=1e-3)
        assert any(edit.wins and edit.file.exists() for edit in catalog.provenance(*query))
