"""Where World of Warcraft's files come from, and where written ones go."""

import os
from ctypes import c_bool, c_char_p, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thaw._errors import ArgumentError, FileError, StateError
from thaw._native import Handle, StrPath, encode, fallible, function, unsigned

_new = fallible("thaw_files_new", c_void_p)
_free = function("thaw_files_free", None, c_void_p)
_mount = fallible("thaw_files_mount", c_bool, c_void_p, c_char_p)
_add_listfile = fallible("thaw_files_add_listfile", c_bool, c_void_p, c_char_p)


@dataclass(frozen=True, init=False)
class FileKey:
    """A game file: `FileKey(path)`, `FileKey(id)` or `FileKey(path, id)`.

    A path takes either slash and any letter case. An id is a FileDataID, and is tried first.
    """

    path: str | None
    id: int | None

    def __init__(self, path: StrPath | int | None = None, id: int | None = None) -> None:
        if path is not None and not isinstance(path, str | os.PathLike):
            path, id = None, path
        if not path and not id:
            raise ArgumentError("a FileKey needs a path or an id")
        object.__setattr__(self, "path", os.fspath(path) if path else None)
        object.__setattr__(self, "id", unsigned("a FileDataID", id) if id else None)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder: {error.strerror}", folder) from error


class FileSystem:
    """Folders of game files, MPQs and clients' folders, of which later ones win.

    `listfile` has lines of "ID;PATH". Models are written under `output`, a folder that is made if
    need be and read before all others; with none, under the last of `mounts`.
    Several threads may read through one. A pickle holds the paths, and not the files.
    """

    def __init__(
        self, *mounts: StrPath, listfile: StrPath | None = None, output: StrPath | None = None
    ) -> None:
        self._mounts = [Path(mount).absolute() for mount in mounts]
        self._listfile = None if listfile is None else Path(listfile).absolute()
        if output is not None:
            self._mounts.append(Path(output).absolute())
            _make_folder(self._mounts[-1])
        if not self._mounts:
            raise ArgumentError("a FileSystem needs a folder or an archive")
        self._closed = False
        self._handle: Handle | None = None
        self._files()

    def _files(self) -> Handle:
        if self._closed:
            raise StateError("the FileSystem is closed")
        handle = self._handle
        if handle is None:
            handle = Handle(_new(), _free)
            for mount in self._mounts:
                _mount(handle, encode(mount))
            if self._listfile:
                _add_listfile(handle, encode(self._listfile))
            self._handle = handle
        return handle

    def _destination(self, key: FileKey) -> Path:
        """Follows the letter case of what is there already, so that a write replaces it."""
        if self._closed:
            raise StateError("the FileSystem is closed")
        parts = [part for part in (key.path or "").replace("\\", "/").split("/") if part]
        if not parts or ".." in parts or (key.path or "").startswith("/"):
            raise ArgumentError(f"writing needs a path inside the game's folder, not {key}")
        place = self._mounts[-1]
        if not place.is_dir():
            raise ArgumentError("an archive cannot be written to: give `output`", place)
        for part in parts:
            _make_folder(place)
            alike = (name for name in os.listdir(place) if name.lower() == part.lower())
            place /= min(alike, default=part)
        return place

    def _rescan(self) -> None:
        self._handle = None

    def close(self) -> None:
        """Releases the archives. Models that were read stay good."""
        self._closed = True
        self._handle = None

    def __enter__(self) -> "FileSystem":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_handle": None}

    def __repr__(self) -> str:
        return f"FileSystem({', '.join(repr(str(mount)) for mount in self._mounts)})"
