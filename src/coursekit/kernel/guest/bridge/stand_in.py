"""Stand-ins: how the judge holds the student's functions, classes, estimators and figures.

Calls, attributes, indexing and iteration go across the bridge. Comparisons and arithmetic do not,
since the student's object would then decide whether it is right.
"""

import copy
import operator
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Protocol

# A stand-in may pass for a class of these libraries. It never passes for a table or an array,
# because tests take those at their word.
_CLAIMABLE = ("matplotlib", "mpl_toolkits", "seaborn", "sklearn", "scipy")
# Any other such name could tell NumPy to read the judge's memory, as __array_interface__ does.
_SPECIAL_NAMES = ("__name__", "__qualname__", "__doc__", "__module__", "__array__", "__sklearn_")
_ARITHMETIC = ("add", "sub", "mul", "truediv", "and", "or")
_WITHHELD = [
    f"__{name}__"
    for name in ("eq", "lt", "le", "gt", "ge", *_ARITHMETIC, *("r" + each for each in _ARITHMETIC))
]


class Bridge(Protocol):
    """What a stand-in needs of the judge's end."""

    def ask(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Run the function in the student's process."""

    def fall_short(self) -> None:
        """Note that a test asked for something that does not cross."""


class StandIn:
    """An object that lives in the student's process."""

    __slots__ = ("_ask", "_fall_short", "_number", "_own_name")
    _ask: Callable[..., Any]
    _fall_short: Callable[[], None]
    _number: int
    _own_name: str

    def __getattr__(self, name: str) -> Any:
        if name == "__name__" and self._own_name:
            return self._own_name
        if name == "__sklearn_clone__" and "sklearn.base" in sys.modules:
            return partial(self._ask, sys.modules["sklearn.base"].clone, self)
        is_special = name.startswith("__") and not name.startswith(_SPECIAL_NAMES)
        # pandas takes whatever has the right _typ for one of its own.
        if is_special or name == "_typ":
            raise AttributeError(name)
        return self._ask(getattr, self, name)

    def apply_where_it_lives(self, function: Callable[[Any], Any]) -> Any:
        """Return a library function's result for the object, in one trip across the bridge."""
        return self._ask(function, self)

    def __setattr__(self, name: str, value: Any) -> None:
        self._ask(setattr, self, name, value)

    def __delattr__(self, name: str) -> None:
        self._ask(delattr, self, name)

    def __repr__(self) -> str:
        return str(self._ask(repr, self))

    def __str__(self) -> str:
        return str(self._ask(str, self))

    def __dir__(self) -> list[str]:
        return list(map(str, self._ask(dir, self)))

    def __copy__(self) -> Any:
        return self._ask(copy.copy, self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return self._ask(copy.deepcopy, self)


def _forwarded(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, /, *args, **kwargs: self._ask(function, self, *args, **kwargs)


def _iterate(self: StandIn) -> Iterator[Any]:
    if hasattr(type(self), "__len__"):
        items: list[Any] = self._ask(list, self)  # all in one trip
        return iter(items)
    return iter(partial(self._ask, next, self._ask(iter, self)), object())


def _withhold(self: StandIn, other: Any) -> Any:
    self._fall_short()
    return NotImplemented


# A stand-in has each of these only if its object has, so that callable() and the like tell true.
_ABILITIES = {
    "__call__": _forwarded(operator.call),
    "__bool__": _forwarded(bool),
    "__len__": _forwarded(len),
    "__getitem__": _forwarded(operator.getitem),
    "__setitem__": _forwarded(operator.setitem),
    "__iter__": _iterate,
    "__next__": _forwarded(next),
    "__instancecheck__": lambda self, other: self._ask(isinstance, other, self),
    "__float__": _forwarded(float),
    **dict.fromkeys(_WITHHELD, _withhold),
}


@cache
def describe(kind: type) -> str:
    """In the student's process: what the judge needs to know about a class, as one string."""
    own = [vars(base) for base in kind.__mro__ if base is not object]
    abilities = [name for name in _ABILITIES if any(name in members for members in own)]
    bases = [path for path in class_paths(kind) if path.startswith(_CLAIMABLE)]
    return " ".join([kind.__name__.replace(" ", "_"), *abilities, *bases])


def class_paths(kind: type) -> list[str]:
    """Where a class and each of its ancestors is defined, as "module:name"."""
    return [f"{base.__module__}:{base.__name__}" for base in kind.__mro__]


def known_classes(paths: list[str], libraries: tuple[str, ...]) -> list[type]:
    """Those of the classes that these libraries have loaded, less any that another one implies."""
    found: list[type] = []
    for path in paths[:50]:
        module, _, name = path.partition(":")
        if module.partition(".")[0] in libraries and module in sys.modules:
            kind: Any = vars(sys.modules[module]).get(name)
            # A library's module also holds the classes that it imported from elsewhere.
            is_its_own = isinstance(kind, type) and kind.__module__ == module
            if is_its_own and not any(kind in other.__mro__ for other in found):
                found.append(kind)
    return found


def make_stand_in(bridge: Bridge, number: int, own_name: str, description: str) -> StandIn:
    """In the judge: the stand-in for the student's object of this number."""
    stand_in: StandIn = object.__new__(_stand_in_class(description))
    values = bridge.ask, bridge.fall_short, number, own_name
    for slot, value in zip(StandIn.__slots__, values, strict=True):
        object.__setattr__(stand_in, slot, value)
    return stand_in


@cache
def _stand_in_class(description: str) -> type[StandIn]:
    name, *words = description.split(" ")
    members: dict[str, Any] = {word: _ABILITIES[word] for word in words if word in _ABILITIES}
    if bases := known_classes(words, _CLAIMABLE):
        claimed = bases[0] if len(bases) == 1 else type(name, tuple(bases), {})
        # isinstance() believes __class__. type() still gives the stand-in's own class.
        members["__class__"] = property(lambda self: claimed)
    return type(name, (StandIn,), {"__slots__": (), "__hash__": object.__hash__, **members})
