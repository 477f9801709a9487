"""StarCraft II maps, game data and simulation, and M3 and M2 models, without the games.

Every call releases the GIL while the library works.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from thaw import m2 as m2
    from thaw import m3 as m3
    from thaw._catalog import Catalog as Catalog
    from thaw._catalog import Edit as Edit
    from thaw._errors import ArgumentError as ArgumentError
    from thaw._errors import Error as Error
    from thaw._errors import FileError as FileError
    from thaw._errors import Finding as Finding
    from thaw._errors import FormatError as FormatError
    from thaw._errors import LimitError as LimitError
    from thaw._errors import NotFoundError as NotFoundError
    from thaw._errors import StateError as StateError
    from thaw._errors import TruncatedError as TruncatedError
    from thaw._errors import UnsupportedError as UnsupportedError
    from thaw._map import Area as Area
    from thaw._map import Map as Map
    from thaw._map import MapObject as MapObject
    from thaw._map import Route as Route
    from thaw._world import Player as Player
    from thaw._world import UnitFlag as UnitFlag
    from thaw._world import World as World

    __version__: str
else:
    # Names load on first use, so that the `thaw` command pays for neither NumPy nor the library.
    _MODULES = {
        "_catalog": "Catalog Edit",
        "_errors": "ArgumentError Error FileError Finding FormatError LimitError NotFoundError "
        "StateError TruncatedError UnsupportedError",
        "_map": "Area Map MapObject Route",
        "_native": "__version__",
        "_world": "Player UnitFlag World",
    }
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
    _SUBMODULES = ("m2", "m3")
    __all__ = sorted(name for name in _HOMES if not name.startswith("_"))

    def __getattr__(name):
        from importlib import import_module

        if name in _SUBMODULES:
            return import_module(f"thaw.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'thaw' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"thaw.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES, *_SUBMODULES})
