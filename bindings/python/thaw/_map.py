"""StarCraft II maps."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint32, c_void_p
from os import fsdecode
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from thaw._catalog import Catalog, Paths, Sources
from thaw._errors import ArgumentError, Finding
from thaw._native import (
    Desc,
    Findings,
    Handle,
    StrPath,
    decode,
    encode,
    fallible,
    function,
    json_function,
    take_bytes,
    unsigned,
)
from thaw._views import view

T = TypeVar("T")
Layer = Literal["pathing", "placement", "height"]
Overlay = Literal["pathing", "cliffs", "resources", "starts"]

# In the order of their C enums.
_LAYERS = ("pathing", "placement", "height")
_OVERLAYS = ("pathing", "cliffs", "resources", "starts")
_KINDS = ("units", "doodads", "points", "cameras")

_NOTEBOOK_PIXELS = 640


class _MapDesc(Desc):
    _fields_ = [("path", c_char_p), ("locale", c_char_p), ("findings", c_void_p)]


class _Area(ctypes.Structure):
    _fields_ = [(side, c_uint32) for side in ("left", "bottom", "right", "top")]


class _Object(ctypes.Structure):
    _fields_ = [
        ("type", c_char_p),
        ("name", c_char_p),
        ("id", c_uint32),
        ("owner", c_uint32),
        *((name, c_double) for name in ("x", "y", "z", "rotation")),
        ("scale", c_double * 3),
        ("variation", c_uint32),
        ("resources", c_int32),
    ]


class _GridsDesc(Desc):
    _fields_ = [("map", c_void_p), ("data", c_void_p), ("findings", c_void_p), ("units", c_bool)]


class _OverviewDesc(Desc):
    _fields_ = [
        ("map", c_void_p),
        ("data", c_void_p),
        ("findings", c_void_p),
        ("scale", c_uint32),
        ("overlays", c_uint32),
    ]


class _RouterDesc(Desc):
    _fields_ = [("width", c_uint32), ("height", c_uint32), ("cells", c_void_p), ("file", c_char_p)]


class _Point(ctypes.Structure):
    _fields_ = [("x", c_double), ("y", c_double)]


class _Path(ctypes.Structure):
    _fields_ = [("found", c_bool), ("length", c_double), ("count", c_size_t), ("points", c_void_p)]


_open = fallible("thaw_map_open", c_void_p, POINTER(_MapDesc))
_free = function("thaw_map_free", None, c_void_p)
_path = function("thaw_map_path", c_char_p, c_void_p)
_name = function("thaw_map_name", c_char_p, c_void_p)
_theme = function("thaw_map_theme", c_char_p, c_void_p)
_planet = function("thaw_map_planet", c_char_p, c_void_p)
_width = function("thaw_map_width", c_uint32, c_void_p)
_height = function("thaw_map_height", c_uint32, c_void_p)
_playable = function("thaw_map_playable", _Area, c_void_p)
_info = json_function("thaw_map_info_json", c_void_p, c_void_p)
_objects = fallible(
    "thaw_map_objects",
    c_bool,
    *(c_void_p, c_int, POINTER(_Object), c_size_t, c_size_t, POINTER(c_size_t), c_void_p),
)
_grids_derive = fallible("thaw_grids_derive", c_void_p, POINTER(_GridsDesc))
_grids_free = function("thaw_grids_free", None, c_void_p)
_grids_cells = function("thaw_grids_cells", c_void_p, c_void_p, c_int)
_png = fallible("thaw_overview_png", c_void_p, POINTER(_OverviewDesc), POINTER(c_size_t))
_router_open = fallible("thaw_router_open", c_void_p, POINTER(_RouterDesc))
_router_free = function("thaw_router_free", None, c_void_p)
_find = fallible("thaw_router_find", c_bool, c_void_p, _Point, _Point, c_double, POINTER(_Path))


class Area(NamedTuple):
    """Cells from left and bottom up to, but not including, right and top."""

    left: int
    bottom: int
    right: int
    top: int


class MapObject(NamedTuple):
    """Something placed in the editor.

    `type` is a catalog id, or a point's kind, such as "StartLoc". `rotation` is in radians
    counter-clockwise, and at 0 a model faces -Y. `resources` is None for the type's own amount.
    """

    id: int
    type: str
    name: str
    owner: int
    x: float
    y: float
    z: float
    rotation: float
    scale: tuple[float, float, float]
    variation: int
    resources: int | None


class Route(NamedTuple):
    """A path, as rows of x and y. If not `found`, it leads to the nearest place within reach."""

    found: bool
    length: float
    points: NDArray[np.float64]


def _record(raw: _Object) -> MapObject:
    return MapObject(
        raw.id,
        decode(raw.type),
        decode(raw.name),
        raw.owner,
        raw.x,
        raw.y,
        raw.z,
        raw.rotation,
        (raw.scale[0], raw.scale[1], raw.scale[2]),
        raw.variation,
        None if raw.resources < 0 else raw.resources,
    )


def _number(what: str, name: str, names: tuple[str, ...]) -> int:
    if name not in names:
        raise ArgumentError(f"there is no {what} {name!r}; there are {', '.join(names)}")
    return names.index(name)


class Map:
    """A StarCraft II map: an archive, an unpacked folder, or by default the demo mission.

    Opening reads only its identity, and the rest loads on first use. `data` and `mods` are as for
    Catalog. Several threads may share one. A pickle holds the paths, and not the files.
    """

    findings: list[Finding]
    """What was wrong with the parts that have been read so far."""

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        data: Paths | None = None,
        mods: Paths = (),
        locale: str | None = None,
    ) -> None:
        self.__setstate__((Sources.of(path, data, mods), locale))

    def __getstate__(self) -> tuple[Sources, str | None]:
        return self._sources, self._locale

    def __setstate__(self, state: tuple[Sources, str | None]) -> None:
        self._sources, self._locale = state
        self._parts: dict[object, Any] = {}
        self._lock = threading.RLock()
        findings = Findings()
        desc = _MapDesc(
            path=encode(self._sources.map), locale=encode(self._locale), findings=findings.address
        )
        self._handle = Handle(_open(desc), _free)
        self.findings = findings.read()

    def __repr__(self) -> str:
        return f"<thaw.Map {self.name!r}, {self.width} by {self.height}>"

    @property
    def path(self) -> Path:
        """The archive or the folder."""
        return Path(fsdecode(_path(self._handle)))

    @property
    def name(self) -> str:
        """The title that its author gave it."""
        return decode(_name(self._handle))

    @property
    def width(self) -> int:
        """Of the whole map, in cells."""
        return int(_width(self._handle))

    @property
    def height(self) -> int:
        """Of the whole map, in cells."""
        return int(_height(self._handle))

    @property
    def playable(self) -> Area:
        """The bounds within which the game is played."""
        area = _playable(self._handle)
        return Area(area.left, area.bottom, area.right, area.top)

    @property
    def theme(self) -> str:
        """The fog style, such as "Dark"."""
        return decode(_theme(self._handle))

    @property
    def planet(self) -> str:
        """The tile set."""
        return decode(_planet(self._handle))

    def info(self) -> dict[str, Any]:
        """What `thaw map info --json` prints, with players, dependencies and counts of objects."""
        with self._reporting() as findings:
            return dict(_info(self._handle, findings))

    @property
    def units(self) -> tuple[MapObject, ...]:
        """The placed units, in file order."""
        return self._objects("units")

    @property
    def doodads(self) -> tuple[MapObject, ...]:
        """The placed scenery."""
        return self._objects("doodads")

    @property
    def points(self) -> tuple[MapObject, ...]:
        """The placed points, among them the start locations."""
        return self._objects("points")

    @property
    def cameras(self) -> tuple[MapObject, ...]:
        """The placed cameras."""
        return self._objects("cameras")

    @property
    def catalog(self) -> Catalog:
        """The game data as this map has it."""
        _, data, mods = self._sources
        return self._part(
            "catalog", lambda: Catalog(self.path, data=data, mods=mods, locale=self._locale)
        )

    def grid(self, layer: Layer, *, units: bool = False) -> NDArray[np.uint8]:
        """A read-only view of a grid, indexed [y, x].

        "pathing" and "placement" are 255 where open and 0 where closed; with `units`, the
        footprints of placed units are closed too. "height" is 0 to 255 for -16 to 16.
        """
        number = _number("layer", layer, _LAYERS)
        grids = self._part(("grids", bool(units)), lambda: self._derive_grids(units))
        return view(grids, _grids_cells(grids, number), (self.height, self.width), np.uint8)

    def find_path(
        self, start: tuple[float, float], goal: tuple[float, float], *, radius: float = 0
    ) -> Route:
        """The way from one (x, y) to another for a ground unit of `radius`, as `thaw path`."""
        path = _Path()
        with self._lock:
            router = self._part("router", self._open_router)
            _find(router, _Point(*start), _Point(*goal), radius, path)
            # The router's next search overwrites its points.
            points = view(router, path.points, (path.count, 2), np.float64).copy()
        return Route(path.found, path.length, points)

    def png(self, *, scale: int = 8, overlays: Iterable[Overlay] = ()) -> bytes:
        """The playable area from above, as a PNG file of `scale` pixels to a cell."""
        size = c_size_t()
        with self._reporting() as findings:
            desc = _OverviewDesc(
                map=self._handle.address,
                data=self.catalog._handle.address,
                findings=findings.address,
                scale=unsigned("scale", scale),
                overlays=sum({1 << _number("overlay", name, _OVERLAYS) for name in overlays}),
            )
            return take_bytes(_png(desc, size), size.value)

    def _repr_png_(self) -> bytes:
        left, bottom, right, top = self.playable
        scale = _NOTEBOOK_PIXELS // max(right - left, top - bottom, 1)
        return self.png(scale=min(max(scale, 1), 16), overlays=("resources", "starts"))

    def _part(self, key: object, load: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._parts:
                self._parts[key] = load()
            part: T = self._parts[key]
            return part

    @contextmanager
    def _reporting(self) -> Iterator[Findings]:
        findings = Findings()
        yield findings
        with self._lock:
            known = set(self.findings)
            self.findings += [finding for finding in findings.read() if finding not in known]

    def _objects(self, kind: str) -> tuple[MapObject, ...]:
        def load() -> tuple[MapObject, ...]:
            count, size, number = c_size_t(), ctypes.sizeof(_Object), _KINDS.index(kind)
            with self._reporting() as findings:
                _objects(self._handle, number, None, 0, size, count, findings)
            objects = (_Object * count.value)()
            _objects(self._handle, number, objects, len(objects), size, count, None)
            return tuple(map(_record, objects))

        return self._part(kind, load)

    def _derive_grids(self, units: bool) -> Handle:
        with self._reporting() as findings:
            desc = _GridsDesc(
                map=self._handle.address,
                data=self.catalog._handle.address,
                findings=findings.address,
                units=units,
            )
            return Handle(_grids_derive(desc), _grids_free)

    def _open_router(self) -> Handle:
        cells = self.grid("pathing", units=True)
        desc = _RouterDesc(width=self.width, height=self.height, cells=cells.ctypes.data)
        return Handle(_router_open(desc), _router_free)
