"""What went wrong: exceptions stop the work, and findings do not."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


def _place(file: Path | None, line: int | None, offset: int | None) -> str:
    if line is not None:
        return f"{file}:{line}: " if file else f"line {line}: "
    return (f"{file}: " if file else "") + ("" if offset is None else f"at offset {offset}: ")


class Error(Exception):
    """The base of thaw's exceptions.

    `file`, `line` (from 1) and `offset` (in bytes) are None where they do not apply.
    """

    def __init__(
        self,
        message: str,
        file: Path | None = None,
        line: int | None = None,
        offset: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.offset = offset

    def __str__(self) -> str:
        return _place(self.file, self.line, self.offset) + self.message


class NotFoundError(Error, LookupError):
    """There is no such file, member or id."""


class FileError(Error):
    """The system refused a read or a write."""


class FormatError(Error, ValueError):
    """The input is not what it should be."""


class TruncatedError(FormatError):
    """The input ends too early."""


class UnsupportedError(Error):
    """The input or the request is valid, but thaw does not implement it."""


class LimitError(Error):
    """The input is past one of the documented limits."""


class ArgumentError(Error, ValueError):
    """The caller's mistake."""


class StateError(Error, RuntimeError):
    """The object is closed, or another thread is using it."""


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong with an input that did not stop the work. `code` is stable."""

    severity: Literal["note", "warning", "error"]
    code: str
    message: str
    file: Path | None = None
    line: int | None = None
    offset: int | None = None

    def __str__(self) -> str:
        place = _place(self.file, self.line, self.offset)
        return f"{place}{self.severity}: {self.message} [{self.code}]"
