"""Calling libthaw through ctypes, which releases the GIL for the length of each call."""

import ctypes
import json
import operator
import os
import weakref
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_char, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, SupportsIndex

from thaw import _errors
from thaw._errors import ArgumentError, Finding

StrPath = str | os.PathLike[str]
Function = Callable[..., Any]

_library = ctypes.CDLL(
    os.environ.get("THAW_LIBRARY") or str(Path(__file__).parent / "native" / "libthaw.so")
)


class _Error(ctypes.Structure):
    _fields_ = [
        ("code", c_int),
        ("line", c_uint32),
        ("offset", c_int64),
        ("file", c_char * 1024),
        ("message", c_char * 512),
    ]


class _Finding(ctypes.Structure):
    _fields_ = [
        ("severity", c_int),
        ("line", c_uint32),
        ("offset", c_int64),
        ("code", c_char_p),
        ("file", c_char_p),
        ("message", c_char_p),
    ]


_ERROR_MEMORY = 7
_EXCEPTIONS: dict[int, type[_errors.Error]] = {
    1: _errors.NotFoundError,
    2: _errors.FileError,
    3: _errors.FormatError,
    4: _errors.TruncatedError,
    5: _errors.UnsupportedError,
    6: _errors.LimitError,
    8: ArgumentError,
}


def _place(source: _Error | _Finding) -> tuple[Path | None, int | None, int | None]:
    file = Path(os.fsdecode(source.file)) if source.file else None
    return file, source.line or None, source.offset if source.offset >= 0 else None


def _exception(error: _Error) -> Exception:
    if error.code == _ERROR_MEMORY:
        return MemoryError(decode(error.message))
    return _EXCEPTIONS.get(error.code, _errors.Error)(decode(error.message), *_place(error))


def function(name: str, result: Any, *arguments: Any) -> Function:
    """Declares a function that takes no `thaw_error`, or takes an ErrorSlot."""
    declared = _library[name]
    declared.restype = result
    declared.argtypes = arguments
    return declared


def fallible(name: str, result: Any, *arguments: Any) -> Function:
    """Declares one whose last parameter, left out here, is a `thaw_error`; a failure raises."""
    declared = function(name, result, *arguments, c_void_p)

    def call(*values: Any) -> Any:
        error = _Error()
        answer = declared(*values, ctypes.byref(error))
        if not answer:
            raise _exception(error)
        return answer

    return call


class ErrorSlot:
    """A `thaw_error` to use again and again, from one thread at a time; pass its `address`."""

    def __init__(self) -> None:
        self._error = _Error()
        self.address = ctypes.addressof(self._error)

    def exception(self) -> Exception:
        """What the last failure wrote."""
        return _exception(self._error)


_text_free = function("thaw_text_free", None, c_void_p)


def take_bytes(address: int, size: int = -1) -> bytes:
    """Copies and releases what the library returned for thaw_text_free."""
    try:
        return ctypes.string_at(address, size)
    finally:
        _text_free(address)


def json_function(name: str, *arguments: Any) -> Function:
    """Declares a fallible function that returns JSON text; a call returns it parsed."""
    declared = fallible(name, c_void_p, *arguments)
    return lambda *values: json.loads(take_bytes(declared(*values)))


class Desc(ctypes.Structure):
    """A `_desc` struct. A subclass lists the members after `size`, and is given them by name."""

    _fields_: Sequence[Any] = [("size", c_size_t)]

    def __init__(self, **members: Any) -> None:
        super().__init__(ctypes.sizeof(self), **members)


class Handle:
    """Owns a pointer, and frees it once nothing refers to it, so no call or view outlives it.

    Pass it where a c_void_p is declared. A struct takes `address`, and does not keep it alive.
    `needs` are the objects that must outlive it.
    """

    __slots__ = ("address", "__weakref__")

    def __init__(self, address: int, free: Function, *needs: object) -> None:
        self.address = address
        # Unlike __del__, this keeps `needs` until afterwards even when a whole cycle is collected.
        weakref.finalize(self, lambda _: free(address), needs).atexit = False

    @property
    def _as_parameter_(self) -> c_void_p:
        return c_void_p(self.address)

    def __reduce__(self) -> Any:
        raise TypeError("a native handle cannot be pickled or copied")


_findings_new = function("thaw_findings_new", c_void_p)
_findings_free = function("thaw_findings_free", None, c_void_p)
_findings_count = function("thaw_findings_count", c_size_t, c_void_p)
_findings_get = function("thaw_findings_get", POINTER(_Finding), c_void_p, c_size_t)
_severity_name = function("thaw_severity_name", c_char_p, c_int)


class Findings(Handle):
    """A `thaw_findings`, for one thread at a time."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(_findings_new(), _findings_free)
        if not self.address:
            raise MemoryError

    def read(self) -> list[Finding]:
        """Copies all that it holds."""
        items = (_findings_get(self, index).contents for index in range(_findings_count(self)))
        return [
            Finding(
                _severity_name(item.severity).decode(),
                decode(item.code),
                decode(item.message),
                *_place(item),
            )
            for item in items
        ]


def decode(text: bytes) -> str:
    """Text from a file need not be UTF-8."""
    return text.decode(errors="replace")


def encode(text: StrPath | None) -> bytes | None:
    """A name or a path as a C string, which would end early at a zero."""
    if text is None:
        return None
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} holds a zero character")
    return encoded


def encode_all(texts: Sequence[StrPath]) -> "ctypes.Array[c_char_p]":
    """An array for a POINTER(c_char_p)."""
    return (c_char_p * len(texts))(*map(encode, texts))


def unsigned(name: str, value: SupportsIndex, bits: int = 32) -> int:
    """Refuses what ctypes would silently wrap."""
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise ArgumentError(f"{name} must be from 0 to {(1 << bits) - 1}, not {value}")
    return number


__version__: str = function("thaw_version", c_char_p)().decode()
