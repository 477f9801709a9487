"""Live views of a model's records, derived from the library's field tables.

A Record or a List holds a path and follows it at each use, so it outlasts any resize. An array
holds an address, and the library frees nothing before the model, which the array keeps alive.
"""

import ctypes
import operator
from collections.abc import Iterator, Mapping, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from thaw._errors import ArgumentError
from thaw._native import Function, Handle, fallible, unsigned
from thaw._views import view

Item = TypeVar("Item")

TYPE_MEMBERS = [("kind", c_int), ("name", c_char_p), ("size", c_size_t), ("table", c_void_p)]
_NUMBERS = dict(enumerate(("u1", "u2", "u4", "i1", "i2", "i4", "f4"), 1))
_CHAR = 8
_VECTORS = ("vec2", "vec3", "quat", "packed_quat")


class Row(np.void):
    """An item of a structured array. Its fields are attributes, even `flags`, `min` and `max`."""

    def __getattribute__(self, name: str) -> Any:
        names = super().__getattribute__("dtype").names
        return self[name] if name in names else super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in (self.dtype.names or ()):
            raise AttributeError(f"this record has no field {name!r}")
        _fill(name, np.asarray(self)[name], to_plain(value))

    def __dir__(self) -> list[str]:
        return list(self.dtype.names or ())


@dataclass(frozen=True, slots=True)
class Layout:
    """A type in memory. `dtype` is None for one that holds lists, and so cannot be an array's."""

    name: str
    fields: "dict[str, Field]"
    dtype: "np.dtype[Any] | None"
    type: Any


@dataclass(frozen=True, slots=True)
class Field:
    layout: Layout
    offset: int = 0
    count: int = 1
    step: str = ""  # its name in a path, where it may have a dot that its attribute cannot


class Calls:
    """The calls and structs that thaw/m2.h and thaw/m3.h have alike."""

    def __init__(self, prefix: str, type_struct: Any) -> None:
        class View(ctypes.Structure):
            _fields_ = [
                ("data", c_void_p),
                ("count", c_size_t),
                ("stride", c_size_t),
                ("type", type_struct),
            ]

        class Member(ctypes.Structure):
            _fields_ = [
                ("name", c_char_p),
                ("type", type_struct),
                ("offset", c_size_t),
                ("count", c_size_t),
            ]

        self.view, self.field = View, Member
        path = (c_bool, c_void_p, c_char_p)
        self.get: Function = fallible(f"{prefix}_get", *path, POINTER(View))
        self.resize: Function = fallible(f"{prefix}_resize", *path, c_size_t, c_void_p)


class Store:
    """One model's records. Each format has a subclass."""

    calls: ClassVar[Calls]

    def __init__(self, handle: Handle, layouts: dict[tuple[Any, ...], Layout]) -> None:
        """Models whose types have the same fields may share `layouts`, a cache."""
        self.handle = handle
        self._layouts = layouts

    def find_field(self, type: Any, index: int, out: Any) -> bool:
        raise NotImplementedError

    def record(self, path: str, layout: Layout) -> "Record":
        return Record(self, path, layout)

    def layout(self, type: Any) -> Layout:
        key = (type.kind, type.table, type.size, getattr(type, "version", 0))
        if key not in self._layouts:
            self._layouts[key] = self._describe(type)
        return self._layouts[key]

    def _describe(self, type: Any) -> Layout:
        name = type.name.decode()
        if type.kind in _NUMBERS:
            number = np.dtype(_NUMBERS[type.kind])
            return Layout(name, {}, _repeated(number, type.size // number.itemsize), type)
        fields: dict[str, Field] = {}
        while self.find_field(type, len(fields), out := self.calls.field()):
            step = out.name.decode()
            fields[step.replace(".", "_")] = Field(
                self.layout(out.type), out.offset, out.count, step
            )
        formats = [
            _repeated(field.layout.dtype, field.count)
            for field in fields.values()
            if field.layout.dtype is not None
        ]
        if not fields or len(formats) < len(fields):
            return Layout(name, fields, None, type)
        if name in _VECTORS:
            return Layout(name, {}, _repeated(formats[0], len(formats)), type)
        offsets = [field.offset for field in fields.values()]
        members: Any = dict(
            names=list(fields), formats=formats, offsets=offsets, itemsize=type.size
        )
        return Layout(name, fields, np.dtype((Row, np.dtype(members))), type)

    def find(self, path: str) -> Any:
        found = self.calls.view()
        self.calls.get(self.handle, path.encode(), found)
        return found

    def resize(self, path: str, count: SupportsIndex) -> None:
        self.calls.resize(self.handle, path.encode(), unsigned("a length", count, 63), None)

    def array(self, found: Any, dtype: Any, count: int) -> NDArray[Any]:
        return view(self.handle, found.data, (count,), dtype, writable=True)

    def root(self) -> Any:
        return self.record("", self.layout(self.find("").type))

    def get(self, path: str, field: Field) -> Any:
        found = self.find(path)
        layout = self.layout(found.type)
        if found.type.kind == _CHAR:
            text = ctypes.string_at(found.data, found.count) if found.count else b""
            return text.partition(b"\0")[0].decode(errors="surrogateescape")
        if field.layout.name == "list" or field.count > 1:
            if layout.dtype is None:
                return List(self, path)
            return self.array(found, layout.dtype, found.count)
        if layout.fields:
            return self.record(path, layout)
        value = self.array(found, layout.dtype, 1)[0]
        return value if value.ndim else value.item()

    def set(self, path: str, field: Field, value: Any) -> None:
        """`value` is plain, so it shares no memory with the model."""
        found = self.find(path)
        layout = self.layout(found.type)
        if found.type.kind == _CHAR:
            self._set_text(path, value)
        elif field.layout.name == "list" or field.count > 1:
            self._set_items(path, field, layout, value)
        elif not layout.fields:
            _fill(path, self.array(found, layout.dtype, 1)[0, ...], value)
        else:
            record = self.record(path, layout)
            for name, member in _members(path, value).items():
                self.set(*record._member(name), member)

    def assign(self, path: str, field: Field, value: Any) -> None:
        """Puts the earlier value back if a part of the new one is refused."""
        plain = to_plain(value)
        earlier = to_plain(self.get(path, field))
        try:
            self.set(path, field, plain)
        except Exception:
            self.set(path, field, earlier)
            raise

    def _set_text(self, path: str, value: Any) -> None:
        if not isinstance(value, str):
            raise TypeError(f"{path} takes a str, not {type(value).__name__}")
        if "\0" in value:
            raise ArgumentError(f"{path} cannot hold a zero character")
        text = value.encode(errors="surrogateescape") + b"\0" if value else b""
        self.resize(path, len(text))
        ctypes.memmove(self.find(path).data, text, len(text))

    def _set_items(self, path: str, field: Field, layout: Layout, items: Any) -> None:
        if not isinstance(items, list | np.ndarray):
            raise TypeError(f"{path} takes a sequence, not {type(items).__name__}")
        if layout.dtype is not None:  # refused before the list can move
            _fill(path, np.zeros(len(items), layout.dtype), items)
        if field.layout.name == "list":
            self.resize(path, len(items))
        elif len(items) != field.count:
            raise ArgumentError(f"{path} takes {field.count} items, not {len(items)}")
        if layout.dtype is not None:
            _fill(path, self.array(self.find(path), layout.dtype, len(items)), items)
        else:
            for index, item in enumerate(items):
                self.set(f"{path}[{index}]", Field(layout), item)


def _repeated(dtype: "np.dtype[Any]", count: int) -> "np.dtype[Any]":
    return dtype if count == 1 else np.dtype((dtype.base, (count, *dtype.shape)))


def _members(path: str, value: Any) -> Mapping[str, Any]:
    if isinstance(value, np.ndarray) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    if not isinstance(value, Mapping):
        raise TypeError(f"{path} takes a record or a dict, not {type(value).__name__}")
    return value


def _fill(path: str, target: NDArray[Any], value: Any) -> None:
    """Assigns fields by name, and refuses the numbers that NumPy would wrap or cut."""
    if target.dtype.names and isinstance(value, list):
        for index, item in enumerate(value):
            _fill(f"{path}[{index}]", target[index, ...], item)
    elif target.dtype.names:
        for name, member in _members(path, value).items():
            if name not in target.dtype.names:
                raise AttributeError(f"{path} has no field {name!r}")
            _fill(f"{path}.{name}", target[name], member)
    elif target.size:
        numbers = np.asarray(value)
        whole = target.dtype.kind != "f"
        if numbers.dtype.kind not in ("biu" if whole else "biuf"):
            raise TypeError(f"{path} takes {target.dtype} numbers, not {value!r}")
        if numbers.shape != target.shape:
            raise ArgumentError(f"{path} has the shape {target.shape}, not {numbers.shape}")
        if whole:
            limits = np.iinfo(target.dtype)
            if int(numbers.min()) < limits.min or int(numbers.max()) > limits.max:
                raise ArgumentError(f"{path} must be from {limits.min} to {limits.max}")
        target[...] = numbers


def to_plain(value: Any) -> Any:
    """A copy of a record or a list as dicts, lists and arrays, which needs no model."""
    if isinstance(value, Record):
        return {name: to_plain(getattr(value, name)) for name in value._layout.fields}
    if isinstance(value, np.void):
        return {name: to_plain(value[name]) for name in value.dtype.names or ()}
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, Mapping):
        return {name: to_plain(member) for name, member in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [to_plain(item) for item in value]
    return value


def _brief(value: Any) -> str:
    if isinstance(value, Record):
        return f"<{value._layout.name}>"
    if isinstance(value, np.ndarray) and value.size <= 4 and not value.dtype.names:
        return repr(value.tolist())
    return f"<{len(value)} items>" if isinstance(value, List | np.ndarray) else repr(value)


class _Place:
    __slots__ = ("_store", "_path")
    _store: Store
    _path: str

    def __init__(self, store: Store, path: str) -> None:
        object.__setattr__(self, "_store", store)
        object.__setattr__(self, "_path", path)

    def __reduce__(self) -> Any:
        raise TypeError("a view cannot be pickled or copied: use its model, or to_plain(view)")


class Record(_Place):
    """A record inside a model. `dir` lists its fields, and assigning to one changes the model.

    A list takes any sequence and becomes as long; a record takes another, or a dict of some fields.
    """

    __slots__ = ("_layout",)
    _layout: Layout

    def __init__(self, store: Store, path: str, layout: Layout) -> None:
        super().__init__(store, path)
        object.__setattr__(self, "_layout", layout)

    def _member(self, name: str) -> tuple[str, Field]:
        if name not in self._layout.fields:
            message = f"this {self._layout.name} has no field {name!r}"
            raise AttributeError(message, name=name, obj=self)
        field = self._layout.fields[name]
        return f"{self._path}.{field.step}" if self._path else field.step, field

    if not TYPE_CHECKING:  # the stubs name the fields

        def __getattr__(self, name):
            return self._store.get(*self._member(name))

    def __setattr__(self, name: str, value: Any) -> None:
        self._store.assign(*self._member(name), value)

    def resize(self, name: str, count: int) -> Any:
        """Shortens the list `name` or adds empty items to it, and returns its new view."""
        self._store.resize(self._member(name)[0], count)
        return getattr(self, name)

    def __dir__(self) -> list[str]:
        return [*self._layout.fields, *(name for name in dir(type(self)) if name[0] != "_")]

    def __repr__(self) -> str:
        fields = (f"{name}={_brief(getattr(self, name))}" for name in self._layout.fields)
        return f"{self._layout.name}({', '.join(fields)})"


class List(_Place, Sequence[Item]):
    """A list whose items hold lists or text, and so cannot be an array."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._store.find(self._path).count)

    def _item(self, index: SupportsIndex) -> tuple[str, Field]:
        found = self._store.find(self._path)
        at = operator.index(index)
        if not -found.count <= at < found.count:
            raise IndexError(f"{self._path}: there is no item {at}, of {found.count}")
        return f"{self._path}[{at % found.count}]", Field(self._store.layout(found.type))

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return self._store.get(*self._item(index))

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))

    def __setitem__(self, index: int, value: Any) -> None:
        self._store.assign(*self._item(index), value)

    def __delitem__(self, index: int) -> None:
        """Later items move down. Indices that point into the list are the caller's to mend."""
        self._item(index)
        found = self._store.find(self._path)
        items = self._store.array(found, f"V{found.stride}", found.count)
        kept = np.delete(items, index)
        self.resize(len(kept))
        items[:-1] = kept

    def resize(self, count: int) -> None:
        """Drops items from the end, or adds empty ones."""
        self._store.resize(self._path, count)

    def append(self, value: Any = None) -> Item:
        """Adds a copy of `value`, or else an empty item, and returns the new item."""
        plain, count = to_plain(value), len(self)
        self.resize(count + 1)
        try:
            if plain is not None:
                self._store.set(*self._item(count), plain)
        except Exception:
            self.resize(count)
            raise
        return self[count]

    def __repr__(self) -> str:
        return f"<{self._path}: {len(self)} items>"
