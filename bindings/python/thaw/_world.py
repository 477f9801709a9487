"""A running game with no window."""

import ctypes
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import (
    POINTER,
    c_bool,
    c_char_p,
    c_double,
    c_float,
    c_int,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from enum import IntFlag
from typing import Any, Literal, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from thaw._catalog import Paths, Sources
from thaw._errors import ArgumentError, Finding, FormatError, StateError
from thaw._map import Map
from thaw._native import (
    Desc,
    ErrorSlot,
    Findings,
    Handle,
    StrPath,
    decode,
    encode,
    encode_all,
    fallible,
    function,
    json_function,
    take_bytes,
    unsigned,
)

Outcome = Literal["none", "victory", "defeat"]

_OUTCOMES: tuple[Outcome, ...] = ("none", "victory", "defeat")
_ORDER_FAILED, _ORDER_TAKEN = 0, 1
_EVERY_UNIT = 0xFFFFFFFF
_PLAYERS = 16
_COUNTS = ("id", "type", "owner", "flags", "target", "order_count")
_MEASURES = [
    "x",
    "y",
    "facing",
    "radius",
    "speed",
    "life",
    "life_max",
    "shields",
    "shields_max",
    "energy",
    "energy_max",
]
_UNIT = np.dtype([(name, "u4") for name in _COUNTS] + [(name, "f4") for name in _MEASURES])
_Print = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)


class _WorldDesc(Desc):
    _fields_ = [
        ("map", c_char_p),
        ("data_folders", POINTER(c_char_p)),
        ("data_folder_count", c_size_t),
        ("mods", POINTER(c_char_p)),
        ("mod_count", c_size_t),
        ("seed", c_uint64),
        ("no_script", c_bool),
        ("findings", c_void_p),
        ("print", _Print),
        ("print_context", c_void_p),
        ("bank_folder", c_char_p),
        ("trace_actors", c_bool),
        ("record", c_char_p),
        ("replay", c_char_p),
        ("replay_text", c_char_p),
    ]


class _CloneDesc(Desc):
    _fields_ = [("findings", c_void_p), ("print", _Print), ("print_context", c_void_p)]


class _SpawnDesc(Desc):
    _fields_ = [
        ("type", c_char_p),
        ("owner", c_uint32),
        ("count", c_uint32),
        ("x", c_double),
        ("y", c_double),
    ]


class _OrderDesc(Desc):
    _fields_ = [
        ("units", POINTER(c_uint32)),
        ("unit_count", c_size_t),
        ("ability", c_char_p),
        ("x", c_double),
        ("y", c_double),
        ("target", c_uint32),
        ("player", c_uint32),
        ("at_point", c_bool),
        ("queue", c_bool),
    ]


class _PlayerState(Desc):
    _fields_ = [
        ("outcome", c_int),
        ("minerals", c_int32),
        ("vespene", c_int32),
        ("supply_used", c_float),
        ("supply_made", c_float),
        ("units_killed", c_int32),
        ("units_lost", c_int32),
        ("structures_killed", c_int32),
        ("structures_lost", c_int32),
    ]


_open = fallible("thaw_world_open", c_void_p, POINTER(_WorldDesc))
_free = function("thaw_world_free", None, c_void_p)
_execute = fallible("thaw_world_execute", c_bool, c_void_p, c_char_p)
_step = function("thaw_world_step", c_bool, c_void_p, c_uint32, c_void_p)
_tick = function("thaw_world_tick", c_uint32, c_void_p)
_hash = function("thaw_world_hash", c_uint64, c_void_p)
_spawn = fallible("thaw_world_spawn", c_bool, c_void_p, POINTER(_SpawnDesc), c_void_p)
_order = function("thaw_world_order", c_int, c_void_p, POINTER(_OrderDesc), c_void_p)
_observe = function(
    "thaw_world_observe", c_size_t, c_void_p, c_uint32, c_void_p, c_size_t, c_size_t
)
_type_name = function("thaw_world_type_name", c_char_p, c_void_p, c_uint32)
_player = fallible("thaw_world_player", c_bool, c_void_p, c_uint32, POINTER(_PlayerState))
_save = fallible("thaw_world_save", c_void_p, c_void_p)
_summary = json_function("thaw_world_summary_json", c_void_p)
_clone = fallible("thaw_world_clone", c_void_p, c_void_p, POINTER(_CloneDesc))
_restore = fallible("thaw_world_restore", c_bool, c_void_p, c_void_p)


class UnitFlag(IntFlag):
    """The bits of an observed unit's "flags". ABSENT ones are hidden, or inside another."""

    STRUCTURE = 1 << 0
    RESOURCE = 1 << 1
    FLYING = 1 << 2
    MOVING = 1 << 3
    ATTACKING = 1 << 4
    UNDER_CONSTRUCTION = 1 << 5
    HAS_CARGO = 1 << 6
    ABSENT = 1 << 7


class Player(NamedTuple):
    """How a player stands."""

    outcome: Outcome
    minerals: int
    vespene: int
    supply_used: float
    supply_made: float
    units_killed: int
    units_lost: int
    structures_killed: int
    structures_lost: int


class _Guard:
    """Lends a world's pointer to one thread at a time. `with` it to change the world."""

    def __init__(self, handle: Handle) -> None:
        self.handle: Handle | None = handle
        self._busy = threading.Lock()
        self._readers = threading.Lock()

    def __enter__(self) -> int:
        if not self._busy.acquire(False):
            raise StateError("another thread is using this world; give each thread a clone")
        if self.handle is None:
            self._busy.release()
            raise StateError("this world is closed")
        return self.handle.address

    def __exit__(self, *exception: object) -> None:
        self._busy.release()

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Readers wait for each other, so that many tasks can clone one world."""
        with self._readers, self as address:
            yield address


class World:
    """A game at tick 0 of a map, or by default of the demo mission. A game second is 16 ticks.

    The same map, data, seed and calls give the same `hash` on every machine. `data` and `mods` are
    as for Catalog, and a Map brings its own. A world pickles as its replay, which is played
    again on loading; `clone` is far quicker.

    Separate worlds step in parallel threads. Several threads may read or clone one world, but using
    it while another thread changes it raises StateError, as does using it after `close`.
    """

    output: list[str]
    """The lines that the script and commands such as `unitinfo` have printed. You may clear it."""
    refusal: str | None = None
    """Why the last `order` was refused; None if it was taken."""

    def __init__(
        self,
        map: StrPath | Map | None = None,
        *,
        data: Paths | None = None,
        mods: Paths = (),
        seed: int = 0,
        script: bool = True,
    ) -> None:
        if isinstance(map, Map):
            own = map._sources
            map, data, mods = own.map, own.data if data is None else data, mods or own.mods
        sources = Sources.of(map, data, mods)
        self._open(sources, seed=unsigned("seed", seed, 64), no_script=not script)

    def _open(self, sources: Sources, **members: Any) -> None:
        listeners = self._listen(sources)
        desc = _WorldDesc(
            map=encode(sources.map),
            data_folders=encode_all(sources.data),
            data_folder_count=len(sources.data),
            mods=encode_all(sources.mods),
            mod_count=len(sources.mods),
            **listeners,
            **members,
        )
        self._own(_open(desc))

    def _listen(self, sources: Sources) -> dict[str, Any]:
        """The members of a desc through which a new world reports."""
        output = self.output = []
        self._sources = sources
        self._findings = Findings()
        self._print = _Print(lambda _, line: output.append(decode(line)))
        return {"findings": self._findings.address, "print": self._print}

    def _own(self, address: int) -> None:
        self._error = ErrorSlot()
        self._guard = _Guard(Handle(address, _free, self._findings, self._print))

    def close(self) -> None:
        """Frees the world now, and not when it is collected. Arrays from it stay good."""
        if self._guard.handle is not None:
            with self._guard:
                self._guard.handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def spawn(
        self, type: str, owner: int, x: float, y: float, count: int = 1
    ) -> NDArray[np.uint32]:
        """Makes units on the nearest free ground, and returns their ids."""
        ids = np.empty(unsigned("count", count, 24), np.uint32)
        desc = _SpawnDesc(type=encode(type), owner=unsigned("owner", owner), count=count, x=x, y=y)
        with self._guard as world:
            if count:
                _spawn(world, desc, ids.ctypes.data)
        return ids

    def order(
        self,
        units: SupportsIndex | Iterable[SupportsIndex],
        ability: str | None = None,
        *,
        at: tuple[float, float] | None = None,
        target: SupportsIndex | None = None,
        queue: bool = False,
    ) -> bool:
        """Orders units, as their owner, `at` a point or on a `target` unit.

        `ability` is as the console's `order` names it, such as "move" or "attack"; the default is
        a right click. Returns whether any of them took it; if none did, `refusal` says why.
        """
        ids = [unsigned("an id", id) for id in (units if isinstance(units, Iterable) else [units])]
        desc = _OrderDesc(
            units=(c_uint32 * len(ids))(*ids),
            unit_count=len(ids),
            ability=encode(ability),
            target=0 if target is None else unsigned("target", target),
            at_point=at is not None,
            queue=queue,
        )
        if at is not None:
            desc.x, desc.y = at
        with self._guard as world:
            result = _order(world, desc, self._error.address)
            if result == _ORDER_FAILED:
                raise self._error.exception()
            self.refusal = None if result == _ORDER_TAKEN else str(self._error.exception())
            return self.refusal is None

    def execute(self, commands: str) -> list[str]:
        """Runs console commands, one to a line, as player 1, and returns what they printed."""
        with self._guard as world:
            before = len(self.output)
            _execute(world, encode(commands))
            return self.output[before:]

    def step(self, ticks: int = 1) -> None:
        """Advances the game."""
        with self._guard as world:
            if not _step(world, unsigned("ticks", ticks), self._error.address):
                raise self._error.exception()

    def observe(self, player: int | None = None) -> NDArray[np.void]:
        """The living units that `player` knows of, or all of them, as a new structured array.

        Its fields are id, type (see `type_names`), owner, flags (UnitFlag), target, order_count, x,
        y, facing (degrees from +X), radius, speed, and life, shields and energy, each with a _max.
        """
        if player is not None and not 0 <= player < _PLAYERS:
            raise ArgumentError(f"players are 0 to {_PLAYERS - 1}, not {player}")
        observer = _EVERY_UNIT if player is None else player
        with self._guard.reading() as world:
            units = np.empty(_observe(world, observer, None, 0, _UNIT.itemsize), _UNIT)
            _observe(world, observer, units.ctypes.data, len(units), _UNIT.itemsize)
        return units

    @property
    def type_names(self) -> NDArray[np.str_]:
        """Catalog ids by number, as in `world.type_names[units["type"]]`, until `restore`."""
        names: list[str] = []
        with self._guard.reading() as world:
            while (name := _type_name(world, len(names))) is not None:
                names.append(decode(name))
        return np.array(names, np.str_)

    @property
    def tick(self) -> int:
        """How many ticks have passed."""
        with self._guard.reading() as world:
            return int(_tick(world))

    @property
    def hash(self) -> int:
        """64 bits, of all game state."""
        with self._guard.reading() as world:
            return int(_hash(world))

    def player(self, player: int) -> Player:
        """The outcome, resources and losses of a player."""
        state = _PlayerState()
        with self._guard.reading() as world:
            _player(world, unsigned("player", player), state)
        numbers = (getattr(state, name) for name in Player._fields[1:])
        return Player(_OUTCOMES[state.outcome], *numbers)

    @property
    def outcome(self) -> Outcome:
        """That of player 1."""
        return self.player(1).outcome

    @property
    def findings(self) -> list[Finding]:
        """What has gone wrong without stopping the game, such as an error in its script."""
        with self._guard.reading():
            return self._findings.read()

    def summary(self) -> dict[str, Any]:
        """What `thaw run --json` prints."""
        with self._guard.reading() as world:
            return dict(_summary(world))

    def replay(self) -> bytes:
        """The game so far, as a file for `thaw replay`."""
        with self._guard.reading() as world:
            return take_bytes(_save(world))

    def clone(self) -> Self:
        """An independent copy of the game, whose `output` and `findings` start empty."""
        twin = object.__new__(type(self))
        with self._guard.reading() as world:
            twin._own(_clone(world, _CloneDesc(**twin._listen(self._sources))))
        return twin

    def restore(self, saved: "World") -> None:
        """Makes this game a copy of `saved`, such as an earlier clone, which stays as it is."""
        if saved is not self:
            with self._guard as world, saved._guard.reading() as source:
                _restore(world, source)
                self._sources = saved._sources

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __getstate__(self) -> tuple[Sources, bytes]:
        return self._sources, self.replay()

    def __setstate__(self, state: tuple[Sources, bytes]) -> None:
        self._open(state[0], replay_text=state[1])
        faults = [finding for finding in self.findings if finding.code.startswith("replay-")]
        if any(fault.severity == "error" for fault in faults):
            causes = "; ".join(fault.message for fault in faults)
            raise FormatError(f"the pickled world does not play the same here: {causes}")
