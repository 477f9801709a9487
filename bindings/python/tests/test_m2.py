import csv
import gc
import pickle
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import thaw
from thaw.m2 import M2, Expansion, FileKey, FileSystem, List, Record, Track, to_plain

KEY = FileKey("Creature/Wisp/Wisp.m2")
CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def wisp() -> M2:
    model = M2.for_version(Expansion.Wotlk)
    root = model.root
    root.name = "Wisp"
    root.resize("sequences", 1)[0].duration = 1000
    root.resize("vertices", 3)["position"] = CORNERS
    bone = root.bones.append()
    bone.translation.time_lists.append([0, 1000])
    bone.translation.value_lists.append([[0, 0, 0], [0, 0, 2.5]])
    root.events.append().fires.time_lists.append([500])
    model.skins.append({"vertices": [0, 1, 2], "indices": [0, 1, 2]})
    model.skins[0].resize("bones", 3)
    return model


def tracks(value: Any) -> Iterator[Track]:
    if isinstance(value, Track):
        yield value
    elif isinstance(value, Record):
        for name in dir(value):
            yield from tracks(getattr(value, name))
    elif isinstance(value, List):
        for item in value:
            yield from tracks(item)


@pytest.mark.parametrize("expansion", Expansion)
def test_an_edit_survives_convert_write_read_and_pickle(
    expansion: Expansion, tmp_path: Path
) -> None:
    fs = FileSystem(tmp_path)
    model = wisp().convert(expansion)
    model.root.vertices[1].position = (4, 5, 6)
    assert model.validate().ok
    assert model.write(fs, KEY) == tmp_path / "Creature/Wisp/Wisp.m2"

    again = M2.for_version(expansion)
    again.read(fs, FileKey("creature\\wisp\\WISP.m2"))
    assert again == model != wisp().convert(expansion)
    assert again.root.vertices["position"].tolist() == [[0, 0, 0], [4, 5, 6], [0, 1, 0]]
    assert again.skins[0].indices.tolist() == [0, 1, 2]
    moves = again.root.bones[0].translation
    timelines = len(moves.ranges if expansion < Expansion.Wotlk else again.root.sequences)
    assert (moves.timeline_count(), moves.key_count(0)) == (timelines, 2)
    assert np.diff(moves.timeline_timestamps(0)).tolist() == [1000]
    assert moves.timeline_values(0).tolist() == [[0, 0, 0], [0, 0, 2.5]]
    assert again.root.events[0].fires.timeline_values(0).shape == (1, 0)

    copy = pickle.loads(pickle.dumps(again))
    assert (copy, copy.expansion) == (model, expansion)


def test_arrays_share_the_models_memory_and_keep_it_alive() -> None:
    model = wisp()
    positions = model.root.vertices["position"]
    positions *= 2
    assert model.root.vertices[1].position.tolist() == [2, 0, 0]
    handle = weakref.ref(model._store.handle)
    del model
    gc.collect()
    assert handle() is not None
    assert positions[2].tolist() == [0, 2, 0]
    del positions
    assert handle() is None


def test_records_follow_a_resize_and_old_arrays_stay_readable() -> None:
    root = wisp().root
    bone, before = root.bones[0], root.vertices
    root.bones.resize(500)
    root.resize("vertices", 5000)
    bone.flags = 8
    assert (root.bones[0].flags, root.bones[-1].parent) == (8, -1)
    assert before["position"].tolist() == root.vertices["position"][:3].tolist() == CORNERS
    root.bones.resize(0)
    with pytest.raises(thaw.NotFoundError, match="no item 0"):
        bone.flags = 1


def test_a_rows_fields_hide_numpys_attributes() -> None:
    root = wisp().root
    for sequence in root.sequences:
        assert sequence.flags == 0x20
        sequence.flags = 0x21
        sequence.bounds.max = (1, 2, 3)
    assert root.sequences["flags"].tolist() == [0x21]
    assert root.sequences["bounds"]["max"].tolist() == [[1, 2, 3]]
    assert pickle.loads(pickle.dumps(root.sequences))[0].flags == 0x21


def test_assigned_records_are_copies() -> None:
    root = wisp().root
    root.bones.append(root.bones[0]).translation.time_lists[0][1] = 7
    root.bones = root.bones[::-1]  # type: ignore[assignment]
    assert [bone.translation.time_lists[0][1] for bone in root.bones] == [7, 1000]
    del root.bones[0]
    assert [bone["translation"]["time_lists"][0][1] for bone in to_plain(root.bones)] == [1000]
    root.vertices = root.vertices[::-1]
    assert root.vertices["position"].tolist() == CORNERS[::-1]


def test_fields_are_those_of_the_era() -> None:
    old, new = (M2.for_version(era).root for era in (Expansion.Tbc, Expansion.Legion))
    assert {"fallbacks", "texture_ids"} & {*dir(old)} == {"fallbacks"}
    assert {"fallbacks", "texture_ids"} & {*dir(new)} == {"texture_ids"}
    assert "parent=-1" in repr(wisp().root.bones[0])
    assert repr(wisp()) == "<M2 'Wisp': Wotlk, 3 vertices, 1 bones>"


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("flags", -1, thaw.ArgumentError),
        ("flags", 1 << 32, thaw.ArgumentError),
        ("flags", 1.5, TypeError),
        ("flag", 1, AttributeError),
        ("name", b"Wisp", TypeError),
        ("name", "a\0b", thaw.ArgumentError),
        ("bone_lookup", [1, 70000], thaw.ArgumentError),
        ("bone_lookup", 3, TypeError),
        ("vertices", [{"position": [1, 2]}], thaw.ArgumentError),
        ("vertices", [{"place": 1}], AttributeError),
        ("bones", [{"parent": 1 << 20}, {}], thaw.ArgumentError),
        ("bounds", {"radius": 1, "min": "x"}, TypeError),
    ],
)
def test_a_value_that_does_not_fit_changes_nothing(
    name: str, value: Any, error: type[Exception]
) -> None:
    model = wisp()
    with pytest.raises(error, match=name):
        setattr(model.root, name, value)
    assert model == wisp()


def test_limits_and_missing_timelines_are_errors() -> None:
    root = wisp().root
    with pytest.raises(thaw.LimitError):
        root.resize("vertices", 1 << 40)
    with pytest.raises(thaw.ArgumentError, match="no timeline 1"):
        root.bones[0].translation.timeline_values(1)
    with pytest.raises(IndexError):
        root.bones[1]


def test_an_invalid_model_is_reported_and_not_written(tmp_path: Path) -> None:
    model = wisp()
    model.root.bones[0].parent = 90
    report = pickle.loads(pickle.dumps(model.validate()))
    assert not report.ok
    assert pickle.loads(pickle.dumps(model)) == model
    errors = [issue for issue in report.issues if issue.severity == "error"]
    assert [(issue.code, issue.path) for issue in errors] == [("bad-index", "bones[0].parent")]
    with pytest.raises(thaw.Error, match="parent"):
        model.ensure_valid()
    with pytest.raises(thaw.Error, match="parent"):
        model.write(FileSystem(tmp_path), KEY)
    assert not list(tmp_path.rglob("*.m2"))


def test_writes_stay_in_the_output_and_win_there(tmp_path: Path) -> None:
    model = wisp()
    model.write(FileSystem(output=tmp_path / "game"), KEY)
    with FileSystem(tmp_path / "game", output=tmp_path / "mod") as fs:
        model.root.name = "Irrlicht ä"
        assert model.write(fs, KEY) == model.write(fs, "CREATURE\\wisp\\wisp.m2")
        assert M2.load(pickle.loads(pickle.dumps(fs)), KEY).root.name == "Irrlicht ä"
        for key in (FileKey("../Wisp.m2"), FileKey(tmp_path / "Wisp.m2"), FileKey(12)):
            with pytest.raises(thaw.ArgumentError, match="inside"):
                model.write(fs, key)
    assert M2.load(FileSystem(tmp_path / "game"), KEY).root.name == "Wisp"
    with pytest.raises(thaw.StateError):
        M2.load(fs, KEY)


def test_reading_by_id_of_the_wrong_era_and_in_part(tmp_path: Path) -> None:
    wisp().write(FileSystem(tmp_path), KEY)
    (tmp_path / "ids.csv").write_text("77;creature/wisp/wisp.m2\n")
    assert M2.load(FileSystem(tmp_path, listfile=tmp_path / "ids.csv"), FileKey(77)) == wisp()
    with pytest.raises(thaw.Error, match="(?i)tbc"):
        M2.for_version(Expansion.Tbc).read(FileSystem(tmp_path), KEY)
    (tmp_path / "Creature/Wisp/Wisp00.skin").unlink()
    with pytest.raises(thaw.NotFoundError):
        M2.load(FileSystem(tmp_path), KEY)
    partial = M2.load(FileSystem(tmp_path), KEY, allow_partial=True)
    assert [Path(name).name for name in partial.missing] == ["Wisp00.skin"]
    assert [finding.code for finding in partial.findings] == ["missing-companion"]
    partial.root.name = "Half"
    copy = pickle.loads(pickle.dumps(partial))
    assert (copy, copy.missing) == (partial, partial.missing)


def test_real_models_have_the_expected_counts_and_every_track_answers(corpus: Path) -> None:
    fs, keys = FileSystem(corpus / "m2"), 0
    for row in csv.DictReader((corpus / "m2/expected.tsv").open(), delimiter="\t"):
        model = M2.load(fs, row["file"], allow_partial=True)
        assert model.version == int(row["version"])
        for name in ("vertices", "bones", "sequences", "textures", "attachments", "skins"):
            assert len(getattr(model.root, name)) == int(row[name]), (row["file"], name)
        for track in tracks(model.root):
            count = track.timeline_count()
            for at in {0, count // 2, count - 1} if count else ():
                times, values = track.timeline_timestamps(at), track.timeline_values(at)
                assert len(times) == len(values) == track.key_count(at)
                keys += len(times)
        if not model.missing:
            assert pickle.loads(pickle.dumps(model)) == model, row["file"]
    assert keys
