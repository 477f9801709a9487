import csv
import gc
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import thaw
from thaw import m2
from thaw.m3 import M3, to_plain


@pytest.fixture(scope="module")
def marine() -> Path:
    return next(thaw.Map().path.parents[1].rglob("Marine.m3"))


def test_an_edit_survives_write_read_and_pickle(marine: Path, tmp_path: Path) -> None:
    model = M3.read(marine)
    bones = len(model.root.bones)
    model.sequences[0].name = "Stand A Good While Longer"
    model.root.bones.append({"name": "Hat", "parent": 0, "scale": {"value": (1, 2, 3)}})
    model.root.resize("collision_vertices", 2)[1] = (4, 5, 6)
    model.root.resize("lights", 1)
    model.write(tmp_path / "Edited.m3")
    for again in (M3(tmp_path / "Edited.m3"), pickle.loads(pickle.dumps(model))):
        assert again == model != M3(marine)
        assert again.sequences[0].name == "Stand A Good While Longer"
        assert again.root.bones[bones].scale.value.tolist() == [1, 2, 3]
        assert again.root.collision_vertices[1].tolist() == [4, 5, 6]
    assert again.path == marine


def test_every_field_of_every_list_can_be_read_and_assigned(marine: Path) -> None:
    root = M3(marine).root
    for name, value in to_plain(root).items():
        if isinstance(value, list | np.ndarray) and not len(value):
            root.resize(name, 1)
    root.particles[0].middle.size = root.ribbons[0].middle.size = 0.5
    copy = M3(marine).root
    for name, value in to_plain(root).items():
        setattr(copy, name, value)
    assert copy.particles[0].middle.size == copy.ribbons[0].middle.size == 0.5
    assert repr(copy) == repr(root)


def test_the_mesh_is_decoded_as_edited_and_outlasts_its_model(marine: Path) -> None:
    model = M3(marine)
    before, counts = model.mesh(), model.info()
    model.root.vertices[:12].view(np.float32)[:] = (7, 8, 9)
    mesh = model.mesh()
    del model
    gc.collect()
    assert mesh.positions[0].tolist() == [7, 8, 9] != before.positions[0].tolist()
    assert mesh.triangles.shape == (counts["triangles"], 3)
    assert mesh.triangles.max() + 1 == len(mesh.uvs) == counts["vertices"]
    assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=0.02)
    assert (mesh.weights.sum(axis=1) == 255).all()
    assert mesh.bones.max() < counts["bones"]
    assert np.array_equal(pickle.loads(pickle.dumps(mesh)).uvs, mesh.uvs)


def test_posing_and_checking_see_edits(marine: Path) -> None:
    model = M3(marine)
    rest = model.pose()
    assert rest.names == [bone.name for bone in model.root.bones]
    assert not np.allclose(model.pose("walk", 100).positions, rest.positions)
    model.root.bones[0].translation.value[2] += 5
    assert np.allclose(model.pose().positions[0] - rest.positions[0], (0, 0, 5))
    with pytest.raises(thaw.NotFoundError, match="Juggle"):
        model.pose("Juggle")
    assert model.check() == []
    model.root.bones[1].parent = 900
    assert ["bones[1].parent" in finding.message for finding in model.check()] == [True]


def test_export_to_gltf(marine: Path, tmp_path: Path) -> None:
    model = pickle.loads(pickle.dumps(M3(marine)))
    model.root.bones[0].name = "Renamed"
    assert model.export_gltf(tmp_path / "a.gltf", team_color=(255, 0, 0), texture_size=8) == []
    assert "Renamed" in [
        node["name"] for node in json.loads((tmp_path / "a.gltf").read_text())["nodes"]
    ]
    with pytest.raises(thaw.ArgumentError, match=".glb"):
        model.export_gltf(tmp_path / "a.m3")


def test_bad_files_say_where(marine: Path, tmp_path: Path) -> None:
    cut = Path(shutil.copy(marine, tmp_path))
    cut.write_bytes(cut.read_bytes()[:100])
    with pytest.raises(thaw.FormatError) as caught:
        M3(cut)
    assert (caught.value.file, caught.value.offset is None) == (cut, False)
    other = m2.M2.for_version(m2.Expansion.Tbc).write(m2.FileSystem(tmp_path), "Other.m2")
    with pytest.raises(thaw.FormatError, match="not an M3"):
        M3(other)


def test_the_stubs_match_the_field_tables(checkout: Path) -> None:
    subprocess.run([sys.executable, checkout / "tools/python_stubs.py", "--check"], check=True)


def test_the_manuals_example_runs(checkout: Path, marine: Path, tmp_path: Path) -> None:
    example = checkout / "docs/examples/models.py"
    assert example.read_text() in (checkout / "docs/python-models.md").read_text()
    subprocess.run([sys.executable, example, marine, tmp_path], check=True)
    assert (tmp_path / "Tall.glb").read_bytes().startswith(b"glTF")
    ported = m2.M2.load(m2.FileSystem(tmp_path), "Creature/Statue/Legion.m2")
    assert ported.expansion >= m2.Expansion.Legion
    assert np.array_equal(ported.root.vertices["position"], M3(marine).mesh().positions)


def test_real_models_have_the_expected_counts(corpus: Path) -> None:
    rows = csv.DictReader((corpus / "m3/expected.tsv").open(), delimiter="\t")
    for number, row in enumerate(rows):
        model = M3(corpus / "m3" / row["file"])
        assert model.version == int(row["modl_version"])
        for name in ("bones", "sequences", "materials", "attachments", "particles", "ribbons"):
            assert len(getattr(model.root, name)) == int(row[name]), (row["file"], name)
        mesh = model.mesh()
        assert len(mesh.triangles) <= int(row["triangles"])
        assert (mesh.triangles < len(mesh.positions)).all()
        if number % 10 == 0:
            copy = pickle.loads(pickle.dumps(model))
            copy.root.divisions = to_plain(model.root.divisions)
            assert copy == model, row["file"]


def test_real_poses_are_the_expected_ones(corpus: Path) -> None:
    rows = list(csv.DictReader((corpus / "m3/poses.tsv").open(), delimiter="\t"))
    for row in rows[:: len(rows) // 25]:
        pose = M3(corpus / "m3" / row["file"]).pose(row["sequence"], float(row["time_ms"]))
        expected = [float(row[axis]) for axis in "xyz"]
        assert np.allclose(pose.positions[int(row["bone"])], expected, atol=2e-3), row
