"""StarCraft II models: read, edited, posed, checked, written and exported to glTF."""

import ctypes
import tempfile
from collections.abc import Sequence
from ctypes import POINTER, c_bool, c_char_p, c_float, c_size_t, c_uint8, c_uint32, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from thaw._catalog import Catalog
from thaw._errors import ArgumentError, Finding, FormatError
from thaw._native import (
    Desc,
    Findings,
    Handle,
    StrPath,
    encode,
    encode_all,
    fallible,
    function,
    json_function,
    unsigned,
)
from thaw._records import TYPE_MEMBERS, Calls, Layout, List, Record, Store, to_plain
from thaw._views import view

if TYPE_CHECKING:
    from thaw import _m3_fields as fields

__all__ = ["M3", "List", "Mesh", "Pose", "Record", "to_plain"]


class _Type(ctypes.Structure):
    _fields_ = [*TYPE_MEMBERS, ("version", c_uint32)]


class _ModelDesc(Desc):
    _fields_ = [
        ("path", c_char_p),
        ("findings", c_void_p),
        ("anims", POINTER(c_char_p)),
        ("anim_count", c_size_t),
        ("data", c_void_p),
    ]


class _PoseDesc(Desc):
    _fields_ = [
        ("sequence", c_char_p),
        ("companion", c_char_p),
        ("time", c_float),
        ("findings", c_void_p),
    ]


class _ConvertDesc(Desc):
    _fields_ = [
        ("model", c_void_p),
        ("path", c_char_p),
        ("findings", c_void_p),
        ("team_color", POINTER(c_uint8)),
        ("texture_size", c_uint32),
    ]


class _Mesh(ctypes.Structure):
    _fields_ = [
        *((name, c_size_t) for name in ("vertex_count", "triangle_count", "uv_set_count")),
        ("triangles", c_void_p),
        ("stride", c_size_t),
        *((name, c_void_p) for name in ("positions", "normals", "uvs", "colors")),
        *((name, c_void_p) for name in ("bones", "weights")),
    ]


_CALLS = Calls("thaw_m3", _Type)
_LAYOUTS: dict[tuple[Any, ...], Layout] = {}
_open = fallible("thaw_model_open", c_void_p, POINTER(_ModelDesc))
_read = fallible("thaw_m3_read", c_void_p, POINTER(_ModelDesc), c_char_p, c_size_t)
_free = function("thaw_model_free", None, c_void_p)
_check = fallible("thaw_m3_check", c_bool, c_void_p, c_void_p)
_equal = function("thaw_model_equal", c_bool, c_void_p, c_void_p, c_void_p)
_info = json_function("thaw_model_info_json", c_void_p)
_pose = json_function("thaw_model_pose_json", c_void_p, POINTER(_PoseDesc))
_convert = json_function("thaw_model_convert", POINTER(_ConvertDesc))
_decode_mesh = fallible("thaw_m3_decode_mesh", c_void_p, c_void_p)
_mesh_free = function("thaw_m3_mesh_free", None, c_void_p)
_type_field = function(
    "thaw_m3_type_field", c_bool, POINTER(_Type), c_size_t, POINTER(_CALLS.field)
)


class _Store(Store):
    calls = _CALLS

    def find_field(self, type: Any, index: int, out: Any) -> bool:
        return bool(_type_field(type, index, out))


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    """The regions that are drawn, unpacked, in the bind pose. The arrays are read-only."""

    triangles: NDArray[np.uint32]
    """(triangles, 3), counter-clockwise from the front."""
    positions: NDArray[np.float32]
    """(vertices, 3)."""
    normals: NDArray[np.float32]
    """(vertices, 3)."""
    uvs: NDArray[np.float32]
    """(vertices, sets, 2); V runs downwards."""
    colors: NDArray[np.uint8]
    """(vertices, 4): red, green, blue and alpha."""
    bones: NDArray[np.uint16]
    """(vertices, 4), indices into the model's bones."""
    weights: NDArray[np.uint8]
    """(vertices, 4); each row sums to 255."""


@dataclass(frozen=True, slots=True, eq=False)
class Pose:
    """Where the bones are at one moment. `sequence` is the full name of the one that was played."""

    sequence: str | None
    names: list[str]
    positions: NDArray[np.float32]
    """(bones, 3), in model space."""


def _with_suffix(path: StrPath, *suffixes: str) -> bytes | None:
    if Path(path).suffix.lower() not in suffixes:
        raise ArgumentError(f"the name must end in {' or '.join(suffixes)}", Path(path))
    return encode(path)


class M3:
    """An .m3 or .m3a file. `path` may lead into an archive: "One.SC2Map/Assets/Tree.m3".

    `anims` are .m3a files to layer onto it. Textures are looked for around `path`, then in `data`.
    Several threads may use a model that none is changing. A pickle holds the model as edited.
    """

    path: Path
    findings: list[Finding]
    """What reading noticed."""

    def __init__(
        self, path: StrPath, *, anims: Sequence[StrPath] = (), data: Catalog | None = None
    ) -> None:
        self._open(Path(path).absolute(), data, None, anims)

    @classmethod
    def read(
        cls, path: StrPath, *, anims: Sequence[StrPath] = (), data: Catalog | None = None
    ) -> "M3":
        """The same as `M3(path)`."""
        return cls(path, anims=anims, data=data)

    def _open(
        self, path: Path, data: Catalog | None, contents: bytes | None, anims: Sequence[StrPath]
    ) -> None:
        findings, textures = Findings(), data._handle if data else None
        desc = _ModelDesc(
            path=encode(path),
            findings=findings.address,
            anims=encode_all(anims),
            anim_count=len(anims),
            data=textures.address if textures else None,
        )
        address = _open(desc) if contents is None else _read(desc, contents, len(contents))
        self._store = _Store(Handle(address, _free, textures), _LAYOUTS)
        self.path, self._data, self.findings = path, data, findings.read()
        try:
            self._store.find("")
        except ArgumentError as error:
            raise FormatError(f"{error.message}; thaw.m2 reads it", path, offset=0) from None

    @property
    def root(self) -> "fields.Root":
        """Every list of records, live: a change to it changes the model."""
        root: fields.Root = self._store.root()
        return root

    @property
    def version(self) -> int:
        """That of its root record, 23 to 30."""
        return int(self._store.find("").type.version)

    @property
    def sequences(self) -> "List[fields.Sequence]":
        """The animations; the same as `root.sequences`."""
        return self.root.sequences

    def info(self) -> dict[str, Any]:
        """What `thaw model info --json` prints."""
        return dict(_info(self._store.handle))

    def mesh(self) -> Mesh:
        """Unpacks the vertices and the triangles as they are now."""
        owner = Handle(_decode_mesh(self._store.handle), _mesh_free)
        mesh = _Mesh.from_address(owner.address)

        def column(address: int, dtype: Any, *shape: int) -> NDArray[Any]:
            strides = (mesh.stride, *np.empty(shape, dtype).strides)
            return view(owner, address, (mesh.vertex_count, *shape), dtype, strides=strides)

        return Mesh(
            view(owner, mesh.triangles, (mesh.triangle_count, 3), np.uint32),
            column(mesh.positions, np.float32, 3),
            column(mesh.normals, np.float32, 3),
            column(mesh.uvs, np.float32, mesh.uv_set_count, 2),
            column(mesh.colors, np.uint8, 4),
            column(mesh.bones, np.uint16, 4),
            column(mesh.weights, np.uint8, 4),
        )

    def pose(
        self, sequence: str | None = None, time: float = 0, *, companion: str | None = None
    ) -> Pose:
        """The bones `time` ms into a sequence, which words of its name choose; with none, at rest.

        `companion` plays as well, and wins where its priority is higher.
        """
        desc = _PoseDesc(sequence=encode(sequence), companion=encode(companion), time=time)
        answer = _pose(self._store.handle, desc)
        positions = np.array([bone["position"] for bone in answer["bones"]], np.float32)
        return Pose(answer["sequence"], [bone["name"] for bone in answer["bones"]], positions)

    def check(self) -> list[Finding]:
        """Finds bad indices, bad numbers and missing textures in the model as it is now."""
        findings = Findings()
        _check(self._store.handle, findings)
        return findings.read()

    def write(self, path: StrPath) -> None:
        """Saves it as .m3 or .m3a, whole or not at all, with whatever faults `check` would find."""
        name = _with_suffix(path, ".m3", ".m3a")
        _convert(_ConvertDesc(model=self._store.handle.address, path=name))

    def export_gltf(
        self,
        path: StrPath,
        *,
        team_color: tuple[int, int, int] | None = None,
        texture_size: int = 0,
    ) -> list[Finding]:
        """Saves it as .glb or .gltf, and returns what was wrong or could not be shown.

        `team_color` is red, green and blue, and baked into the textures; the default is blue.
        Textures are halved until no side is longer than `texture_size`, unless that is 0.
        """
        findings = Findings()
        desc = _ConvertDesc(
            model=self._store.handle.address,
            path=_with_suffix(path, ".glb", ".gltf"),
            findings=findings.address,
            texture_size=unsigned("texture_size", texture_size),
        )
        if team_color is not None:
            red, green, blue = (unsigned("team_color", part, 8) for part in team_color)
            desc.team_color = (c_uint8 * 3)(red, green, blue)
        _convert(desc)
        return findings.read()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, M3):
            return NotImplemented
        return bool(_equal(self._store.handle, other._store.handle, None))

    def __getstate__(self) -> tuple[Path, Catalog | None, bytes, list[Finding]]:
        with tempfile.TemporaryDirectory() as folder:
            self.write(written := Path(folder, "model.m3"))
            return self.path, self._data, written.read_bytes(), self.findings

    def __setstate__(self, state: tuple[Path, Catalog | None, bytes, list[Finding]]) -> None:
        path, data, contents, findings = state
        self._open(path, data, contents, ())
        self.findings = findings

    def __repr__(self) -> str:
        counts = f"{len(self.root.bones)} bones, {len(self.sequences)} sequences"
        return f"<M3 {self.path.name!r}: version {self.version}, {counts}>"
