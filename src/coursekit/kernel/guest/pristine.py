"""Undo what student code does to the libraries that tests rely on: patches and settings."""

import builtins
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

_ALWAYS = "ast builtins contextlib copy math numpy numpy.testing pandas pandas.testing"
_SMALL_MODULE = 60  # names; such a module is taken to be a test helper, and followed one step

Options = dict[str, dict[str, Any]]


class Libraries:
    """The attributes of some modules and classes, as they were before any student code ran."""

    def __init__(self, imported: Iterable[str]) -> None:
        names = {*_ALWAYS.split(), *imported} & sys.modules.keys() - {"sys", "__main__"}
        owners = {id(owner): owner for name in names for owner in _owners(sys.modules[name])}
        self._modules = {name: sys.modules[name] for name in names}
        self._saved = [(owner, vars(owner), dict(vars(owner))) for owner in owners.values()]
        self._original = {id(owner): frozenset(saved) for owner, _, saved in self._saved}

    def restore(self) -> None:
        sys.modules.update(self._modules)
        for owner, current, saved in self._saved:
            with suppress(Exception):  # comparing a planted value can raise
                if current == saved:
                    continue
            _undo(owner, dict(current), saved, self._original[id(owner)])


def _owners(module: ModuleType) -> Iterator[Any]:
    yield module
    if module.__name__ == "pandas":
        members = [module.Series, module.DataFrame, module.Index]
    else:
        members = list(vars(module).values()) if len(vars(module)) < _SMALL_MODULE else []
    for member in members:
        if isinstance(member, type):
            yield from (base for base in member.__mro__ if base.__module__ != "builtins")
        elif type(member).__name__ == "function" and member.__module__ in sys.modules:
            yield sys.modules[member.__module__]


def _undo(
    owner: Any, current: dict[str, Any], saved: dict[str, Any], original: frozenset[str]
) -> None:
    inherited = owner.__mro__[1:] if isinstance(owner, type) else [builtins]
    for name in current.keys() - original:
        # A new attribute is the student's own business, unless it hides an existing one.
        if owner is not builtins and any(callable(vars(base).get(name)) for base in inherited):
            delattr(owner, name)
    for name in original:
        is_library_cache = name.startswith("_") and not callable(saved[name]) and name in current
        if not is_library_cache and (name not in current or current[name] is not saved[name]):
            setattr(owner, name, saved[name])
    saved.clear()
    saved.update(vars(owner))


def _option_groups() -> Iterator[tuple[str, Callable[[], Any], Callable[[Any], Any]]]:
    """Each group's name, its reader and its writer."""
    yield "folder", lambda: {"": os.getcwd()}, lambda values: os.chdir(values[""])
    yield "depth", lambda: {"": sys.getrecursionlimit()}, lambda v: sys.setrecursionlimit(v[""])
    yield "warnings", lambda: {"": list(warnings.filters)}, _set_warning_filters
    if numpy := sys.modules.get("numpy"):
        yield "numpy", numpy.geterr, lambda values: numpy.seterr(**values)
    if sklearn := sys.modules.get("sklearn"):
        yield "sklearn", sklearn.get_config, lambda values: sklearn.set_config(**values)
    if matplotlib := sys.modules.get("matplotlib"):
        settings = matplotlib.rcParams
        yield "matplotlib", lambda: dict(dict.items(settings)), lambda v: dict.update(settings, v)
    if pandas := sys.modules.get("pandas"):
        yield "pandas", lambda: _flat(pandas.options.d), _set_pandas_options


def _flat(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in tree.items():
        flat.update(
            _flat(value, f"{prefix}{key}.") if type(value) is dict else {prefix + key: value}
        )
    return flat


def _set_warning_filters(values: dict[str, Any]) -> None:
    warnings.resetwarnings()
    warnings.filters.extend(values[""])  # type: ignore[attr-defined]


def _set_pandas_options(values: dict[str, Any]) -> None:
    pandas = sys.modules["pandas"]
    with warnings.catch_warnings(action="ignore"):
        for key, value in _flat(pandas.options.d).items():
            if key in values and values[key] != value:
                pandas.set_option(key, values[key])


def read_options() -> Options:
    options = {}
    for group, read, _ in _option_groups():
        with suppress(OSError):  # the working folder has been deleted
            options[group] = read()
    return options


def apply_options(wanted: Options, current: Options) -> None:
    for group, _, write in _option_groups():
        with suppress(Exception):
            if group in wanted and wanted[group] != current.get(group):
                write(wanted[group])


def with_changes(options: Options, before: Options, after: Options) -> Options:
    """``options``, with whatever changed between ``before`` and ``after``."""
    return {
        group: values
        | {k: v for k, v in after.get(group, {}).items() if v != before.get(group, {}).get(k, v)}
        for group, values in options.items()
    }
