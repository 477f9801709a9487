"""Writes the Python package's _m2_fields.pyi and _m3_fields.pyi from the library's field tables.

Run it with the package importable, after a change to a table. With --check it only compares.
"""

import sys
from collections.abc import Callable, Iterable
from ctypes import POINTER, c_bool
from pathlib import Path
from typing import Any

import thaw
from thaw import m2, m3
from thaw._native import function
from thaw._records import Field, Layout, Store

PACKAGE = Path(__file__).resolve().parents[1] / "bindings/python/thaw"
NEWEST_M3_RECORD = 30
HEADER = """\
# Made by tools/python_stubs.py. A record has only those of its fields that its version has.
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thaw._records import List, Record
"""

_m3_element = function("thaw_m3_type_element", c_bool, POINTER(m3._Type), POINTER(m3._Type))


class Stubs:
    """Collects a class for each record, with the fields of all its versions."""

    def __init__(self, find_element: Callable[[Any, Any], object], versions: Iterable[int]) -> None:
        self.find_element = find_element
        self.versions = versions
        self.classes: dict[str, dict[str, str]] = {}

    def element(self, store: Store, layout: Layout) -> Layout:
        found = type(layout.type)()
        self.find_element(layout.type, found)
        return store.layout(found)

    def record(self, store: Store, layout: Layout) -> str:
        name = layout.name.title().replace("_", "")
        if layout.name in ("track", "curve"):
            values = layout.fields.get("values") or layout.fields.get("value_lists")
            held = values.layout if values else None
            while held and held.name == "list":
                held = self.element(store, held)
            if held is None:
                name += "Events"
            else:
                name += held.name.title().replace("_", "") if held.fields else "Numbers"
        members = self.classes.setdefault(name, {})
        forms = [layout]
        for version in self.versions:
            other = type(layout.type).from_buffer_copy(layout.type)
            other.version = version
            forms.append(store.layout(other))
        fields = {key: field for form in forms for key, field in form.fields.items()}
        for key, field in fields.items():
            hint = self.hint(store, field)
            members[key] = hint if members.get(key, hint) == hint else "Any"
        return name

    def hint(self, store: Store, field: Field) -> str:
        several = field.layout.name == "list" or field.count > 1
        item = self.element(store, field.layout) if field.layout.name == "list" else field.layout
        if item.name == "char":
            return "str"
        if item.dtype is not None and (several or item.dtype.shape):
            return "NDArray[Any]" if item.fields else f"NDArray[np.{item.dtype.base}]"
        if several:
            return f"List[{self.hint(store, Field(item))}]"
        if item.fields:
            return self.record(store, item)
        return "float" if item.name == "f32" else "int"

    def text(self, header: str) -> str:
        for name, members in sorted(self.classes.items()):
            is_track = "time_lists" in members
            header += f"\nclass {name}({'Track' if is_track else 'Record'}):\n"
            header += "".join(f"    {key}: {hint}\n" for key, hint in members.items())
        return header


def m2_stubs() -> str:
    stubs = Stubs(m2._type_element, ())
    for expansion in m2.Expansion:
        root = m2.M2.for_version(expansion).root
        stubs.record(root._store, root._layout)
    return stubs.text(HEADER + "from thaw.m2 import Track\n")


def m3_stubs() -> str:
    stubs = Stubs(_m3_element, range(NEWEST_M3_RECORD + 1))
    root = m3.M3(min(thaw.Map().path.parents[1].rglob("*.m3"))).root
    stubs.record(root._store, root._layout)
    return stubs.text(HEADER)


def main() -> None:
    for name, text in (("_m2_fields.pyi", m2_stubs()), ("_m3_fields.pyi", m3_stubs())):
        if "--check" not in sys.argv:
            (PACKAGE / name).write_text(text)
        elif (PACKAGE / name).read_text() != text:
            sys.exit(f"{name} is out of date: run tools/python_stubs.py")


if __name__ == "__main__":
    main()
