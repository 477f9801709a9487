"""World of Warcraft models of every era: read, edited, validated, converted and written."""

import copy
import ctypes
import enum
import itertools
import tempfile
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from thaw import _native
from thaw._errors import Finding
from thaw._game_files import FileKey, FileSystem
from thaw._native import Desc, Findings, Handle, StrPath, encode, fallible, function, unsigned
from thaw._records import TYPE_MEMBERS, Calls, Layout, List, Record, Store, to_plain

if TYPE_CHECKING:
    from thaw import _m2_fields as fields

__all__ = [
    "M2",
    "Expansion",
    "FileKey",
    "FileSystem",
    "Issue",
    "List",
    "Record",
    "Track",
    "ValidationReport",
    "to_plain",
]

Key = FileKey | StrPath | int
# Where the parts that are not records can be had again: a file, () for a new model, or nowhere.
_Origin = tuple[FileSystem, FileKey] | tuple[()] | None


class Expansion(enum.IntEnum):
    """World of Warcraft's expansions, oldest first."""

    Vanilla = 1
    Tbc = 2
    Wotlk = 3
    Cata = 4
    Mop = 5
    Wod = 6
    Legion = 7
    Bfa = 8
    Shadowlands = 9
    Dragonflight = 10
    TheWarWithin = 11


class _Type(ctypes.Structure):
    _fields_ = TYPE_MEMBERS


class _ReadDesc(Desc):
    _fields_ = [
        ("files", c_void_p),
        ("path", c_char_p),
        ("id", c_uint32),
        ("era", c_int),
        ("allow_partial", c_bool),
        ("findings", c_void_p),
    ]


class _ConvertDesc(Desc):
    _fields_ = [("era", c_int), ("strict", c_bool), ("files", c_void_p), ("findings", c_void_p)]


_CALLS = Calls("thaw_m2", _Type)
_new = fallible("thaw_m2_new", c_void_p, c_int)
_free = function("thaw_m2_free", None, c_void_p)
_read = fallible("thaw_m2_read", c_void_p, POINTER(_ReadDesc))
_era = function("thaw_m2_get_era", c_int, c_void_p)
_version = function("thaw_m2_get_version", c_uint32, c_void_p)
_missing = function("thaw_m2_missing", c_char_p, c_void_p, c_size_t)
_validate = function("thaw_m2_validate", c_bool, c_void_p, c_void_p, c_void_p)
_ensure_valid = fallible("thaw_m2_validate", c_bool, c_void_p, c_void_p)
_write = fallible("thaw_m2_write", c_bool, c_void_p, c_char_p)
_equal = function("thaw_m2_equal", c_bool, c_void_p, c_void_p, c_void_p)
_convert = fallible("thaw_m2_convert", c_void_p, c_void_p, POINTER(_ConvertDesc))
_type_field = function(
    "thaw_m2_type_field", c_bool, c_void_p, POINTER(_Type), c_size_t, POINTER(_CALLS.field)
)
_type_element = function("thaw_m2_type_element", None, POINTER(_Type), POINTER(_Type))
_TRACK = (c_bool, c_void_p, c_char_p)
_timeline_count = fallible("thaw_m2_timeline_count", *_TRACK, POINTER(c_size_t))
_key_count = fallible("thaw_m2_key_count", *_TRACK, c_size_t, POINTER(c_size_t))
_timestamps = fallible("thaw_m2_timeline_timestamps", *_TRACK, c_size_t, c_void_p, c_size_t)
_values = fallible("thaw_m2_timeline_values", *_TRACK, c_size_t, c_void_p, c_size_t)


class Track(Record):
    """An animated value. These calls read it alike in every era; its fields edit it."""

    __slots__ = ()

    def timeline_count(self) -> int:
        """Mostly one for each sequence, or one for a global loop."""
        count = c_size_t()
        _timeline_count(self._store.handle, self._path.encode(), count)
        return count.value

    def key_count(self, timeline: int) -> int:
        """The number of keys in a timeline. One that the track lacks is an ArgumentError."""
        count = c_size_t()
        _key_count(self._store.handle, self._path.encode(), unsigned("timeline", timeline), count)
        return count.value

    def timeline_timestamps(self, timeline: int) -> NDArray[np.uint32]:
        """A copy of the keys' times, in ms. Before Wrath, all sequences share one time axis."""
        return self._copy(_timestamps, timeline, np.uint32)

    def timeline_values(self, timeline: int) -> NDArray[Any]:
        """A copy of the keys' values, as stored. An event track's are rows of no numbers."""
        element = _Type()
        _type_element(self._layout.type, element)
        dtype = self._store.layout(element).dtype
        if dtype is None:
            return np.empty((self.key_count(timeline), 0))
        return self._copy(_values, timeline, dtype)

    def _copy(self, call: _native.Function, timeline: int, dtype: Any) -> NDArray[Any]:
        keys: NDArray[Any] = np.zeros(self.key_count(timeline), dtype)
        call(self._store.handle, self._path.encode(), int(timeline), keys.ctypes.data, keys.nbytes)
        return keys


class _Store(Store):
    calls = _CALLS

    def find_field(self, type: Any, index: int, out: Any) -> bool:
        return bool(_type_field(self.handle, type, index, out))

    def record(self, path: str, layout: Layout) -> Record:
        return (Track if layout.name == "track" else Record)(self, path, layout)


class Issue(Finding):
    """A finding of `M2.validate`."""

    __slots__ = ()

    @property
    def path(self) -> str:
        """Where it is, such as "bones[12].parent"."""
        return self.message.partition(": ")[0]


@dataclass(frozen=True, slots=True)
class ValidationReport:
    """`ok` is whether the model has no errors. Warnings are faults that working models have."""

    ok: bool
    issues: list[Issue]


def _key(key: Key) -> FileKey:
    return key if isinstance(key, FileKey) else FileKey(key)


class M2:
    """A model with all its companion files. Make one with `for_version` or `load`.

    Several threads may use a model that none is changing. A pickle holds the files that `write`
    would make. For a partial or an invalid model it holds the records, and the rest is read again.
    """

    findings: list[Finding]
    """What reading noticed, or what `convert` could not carry over."""

    def __init__(self, expansion: Expansion) -> None:
        self._adopt(_new(Expansion(expansion)), [], ())

    def _adopt(self, address: int, findings: list[Finding], origin: _Origin) -> None:
        self._store = _Store(Handle(address, _free), {})
        self._origin = origin
        self.findings = findings

    @classmethod
    def for_version(cls, expansion: Expansion) -> "M2":
        """An empty model, to fill or to `read` into."""
        return cls(expansion)

    @classmethod
    def load(cls, fs: FileSystem, key: Key, *, allow_partial: bool = False) -> "M2":
        """Reads a model of whichever era the file has."""
        model = cls.__new__(cls)
        model._read(fs, _key(key), 0, allow_partial)
        return model

    def read(self, fs: FileSystem, key: Key, *, allow_partial: bool = False) -> None:
        """Replaces the model with a file of its era. Views taken earlier still show the old one.

        With `allow_partial`, a companion that is not found is listed in `missing`, and no error.
        """
        self._read(fs, _key(key), self.expansion, allow_partial)

    def _read(self, fs: FileSystem, key: FileKey, era: int, allow_partial: bool) -> None:
        files, findings = fs._files(), Findings()
        desc = _ReadDesc(
            files=files.address,
            path=encode(key.path),
            id=key.id or 0,
            era=era,
            allow_partial=allow_partial,
            findings=findings.address,
        )
        self._adopt(_read(desc), findings.read(), (copy.copy(fs), key))

    @property
    def expansion(self) -> Expansion:
        """The era whose fields it has, and whose files it writes."""
        return Expansion(_era(self._store.handle))

    @property
    def version(self) -> int:
        """The number in its header, such as 264."""
        return int(_version(self._store.handle))

    @property
    def missing(self) -> list[str]:
        """The companions that were not found. With any, the model cannot be written."""
        names = (_missing(self._store.handle, index) for index in itertools.count())
        return [_native.decode(name) for name in itertools.takewhile(bool, names)]

    @property
    def root(self) -> "fields.Model":
        """Every list of records, live: a change to it changes the model."""
        root: fields.Model = self._store.root()
        return root

    @property
    def skins(self) -> "List[fields.Skin]":
        """The levels of detail, in every era; the same as `root.skins`."""
        return self.root.skins

    def validate(self) -> ValidationReport:
        """Finds every inconsistency."""
        findings = Findings()
        ok = _validate(self._store.handle, findings, None)
        return ValidationReport(ok, [Issue(*astuple(finding)) for finding in findings.read()])

    def ensure_valid(self) -> None:
        """Raises the first error that `validate` would report."""
        _ensure_valid(self._store.handle, None)

    def convert(
        self, expansion: Expansion, fs: FileSystem | None = None, *, strict: bool = False
    ) -> "M2":
        """A new model for another era, whose `findings` say what was lost.

        The listfile of `fs` translates between paths and FileDataIDs. With `strict`, a loss that
        is more than a note raises UnsupportedError.
        """
        files, findings = fs._files() if fs else None, Findings()
        desc = _ConvertDesc(
            era=Expansion(expansion),
            strict=strict,
            files=files.address if files else None,
            findings=findings.address,
        )
        model = type(self).__new__(type(self))
        model._adopt(_convert(self._store.handle, desc), findings.read(), None)
        return model

    def write(self, fs: FileSystem, key: Key) -> Path:
        """Validates, then writes the model and its companions, all or none. Returns its path."""
        path = fs._destination(_key(key))
        _write(self._store.handle, encode(path))
        fs._rescan()
        return path

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, M2):
            return NotImplemented
        return bool(_equal(self._store.handle, other._store.handle, None))

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = {"expansion": self.expansion, "findings": self.findings}
        if self._origin is not None and (self.missing or not self.validate().ok):
            return {**state, "origin": self._origin, "records": to_plain(self.root)}
        with tempfile.TemporaryDirectory() as folder:
            _write(self._store.handle, encode(Path(folder, "model.m2")))
            files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
        return {**state, "files": files}

    def __setstate__(self, state: dict[str, Any]) -> None:
        M2.__init__(self, state["expansion"])
        if "files" in state:
            with tempfile.TemporaryDirectory() as folder:
                for name, contents in state["files"].items():
                    Path(folder, name).write_bytes(contents)
                self.read(FileSystem(folder), "model.m2")
            self._origin = None
        else:
            if state["origin"]:
                self.read(*state["origin"], allow_partial=True)
            for name, value in state["records"].items():
                setattr(self.root, name, value)
        self.findings = state["findings"]

    def __repr__(self) -> str:
        root = self.root
        counts = f"{len(root.vertices)} vertices, {len(root.bones)} bones"
        return f"<M2 {root.name!r}: {self.expansion.name}, {counts}>"
