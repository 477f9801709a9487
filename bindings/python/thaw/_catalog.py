"""StarCraft II game data."""

import os
from collections.abc import Iterable
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Literal, NamedTuple

from thaw._errors import Finding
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
)

Paths = StrPath | Iterable[StrPath]


class _DataDesc(Desc):
    _fields_ = [
        ("folders", POINTER(c_char_p)),
        ("folder_count", c_size_t),
        ("mods", POINTER(c_char_p)),
        ("mod_count", c_size_t),
        ("map", c_char_p),
        ("locale", c_char_p),
        ("findings", c_void_p),
        ("quality", c_int),
    ]


_open = fallible("thaw_data_open", c_void_p, POINTER(_DataDesc))
_free = function("thaw_data_free", None, c_void_p)
_get = json_function("thaw_data_get_json", c_void_p, c_char_p, c_char_p, c_char_p)
_explain = json_function("thaw_data_explain_json", c_void_p, c_char_p, c_char_p, c_char_p)
_ids = json_function("thaw_data_ids_json", c_void_p, c_char_p)
_resolve = json_function("thaw_data_resolve_json", c_void_p, c_char_p, c_void_p)


def _absolute(path: StrPath) -> str:
    return os.path.join(os.getcwd(), path) if path and not os.path.isabs(path) else os.fspath(path)


def _several(paths: Paths) -> Iterable[StrPath]:
    return (paths,) if isinstance(paths, str | os.PathLike) else paths


class Sources(NamedTuple):
    """What a map, a catalog or a world is opened from, in a form that outlasts a `chdir`."""

    map: str | None
    data: tuple[str, ...]
    mods: tuple[str, ...]

    @staticmethod
    def of(map: StrPath | None, data: Paths | None, mods: Paths) -> "Sources":
        if data is None:
            data = filter(None, os.environ.get("THAW_DATA", "").split(":"))
        return Sources(
            None if map is None else _absolute(map),
            tuple(_absolute(folder) for folder in _several(data)),
            tuple(
                _absolute(mod) if os.path.exists(mod) else os.fspath(mod) for mod in _several(mods)
            ),
        )


class Edit(NamedTuple):
    """One line of game data that touches a field. `wins` marks those that give its value."""

    field: str
    action: Literal["set", "remove"]
    value: str | None
    wins: bool
    layer: str
    file: Path
    line: int


class Catalog:
    """The catalogs of the base mods, of `mods` and of a map, layered in that order.

    `data` is a folder of game data, or several; the default is THAW_DATA, or else the built-in mod.
    `mods` are names such as "VoidMulti", or paths. Each catalog is parsed when it is first used.
    Several threads may share one. A pickle holds the paths, and not the data.
    """

    findings: list[Finding]
    """What was wrong with the layers, such as a missing dependency."""

    def __init__(
        self,
        map: StrPath | None = None,
        *,
        data: Paths | None = None,
        mods: Paths = (),
        locale: str | None = None,
    ) -> None:
        self.__setstate__((Sources.of(map, data, mods), locale))

    def __getstate__(self) -> tuple[Sources, str | None]:
        return self._opened_with

    def __setstate__(self, state: tuple[Sources, str | None]) -> None:
        sources, locale = self._opened_with = state
        findings = Findings()
        desc = _DataDesc(
            folders=encode_all(sources.data),
            folder_count=len(sources.data),
            mods=encode_all(sources.mods),
            mod_count=len(sources.mods),
            map=encode(sources.map),
            locale=encode(locale),
            findings=findings.address,
        )
        self._handle = Handle(_open(desc), _free)
        self.findings = findings.read()

    def ids(self, catalog: str) -> list[str]:
        """The ids in a catalog such as "Unit", in order of first appearance."""
        return list(_ids(self._handle, encode(catalog)))

    def get(self, catalog: str, id: str, field: str | None = None) -> Any:
        """A field such as "LifeMax" or "InfoArray[Train1].Time", or else the whole record.

        The value is text as authored, a dict or a list of such, or None where it is unset.
        An unknown catalog or id raises NotFoundError.
        """
        return _get(self._handle, encode(catalog), encode(id), encode(field))["value"]

    def provenance(self, catalog: str, id: str, field: str) -> list[Edit]:
        """The edits of a field's value, or of each value in it, from the class default upward."""
        return [
            Edit(
                member["field"],
                step["action"],
                step.get("expanded"),
                step["wins"],
                step["layer"],
                Path(step["file"]),
                step["line"],
            )
            for member in self.explain(catalog, id, field)["fields"]
            if "value" in member
            for step in member["steps"]
        ]

    def explain(self, catalog: str, id: str, field: str | None = None) -> dict[str, Any]:
        """What `thaw data explain --json` prints, with parents and the moves of array items."""
        return dict(_explain(self._handle, encode(catalog), encode(id), encode(field)))

    def resolve(self, id: str) -> dict[str, Any]:
        """How a unit or a doodad is drawn: what `thaw data resolve --json` prints."""
        return dict(_resolve(self._handle, encode(id), None))
