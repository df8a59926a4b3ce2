"""Describe what is installed on a machine, as far as a mark can depend on it."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from coursekit.core.files import digest, walk

PACKAGE = "outlier-course"
_LIBRARY = "outlierlab"  # the package's other half, which the notebooks import


@cache
def libraries_for(modules: tuple[str, ...]) -> tuple[str, ...]:
    """Return the distributions that this package needs, and those that provide ``modules``."""
    names = set()
    for requirement in metadata.requires(PACKAGE) or []:
        if ";" not in requirement:  # the others are extras, or for one system alone
            names.add(re.split(r"[^\w.-]", requirement)[0])
    providers = metadata.packages_distributions()
    for module in modules:
        names.update(providers.get(module.partition(".")[0], []))
    return tuple(sorted(names - {PACKAGE}))


@cache
def describe(libraries: tuple[str, ...]) -> dict[str, str]:
    """Return the version or digest of each part, under a name that can go into a sentence."""
    parts = {"Python": f"{sys.version_info.major}.{sys.version_info.minor}"}
    for name in PACKAGE, *libraries:
        try:
            parts[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            parts[name] = "not installed"
    # Two checkouts can share a version.
    for package in "coursekit", _LIBRARY:
        parts[f"the code of {package}"] = _digest_of(_code_files(package))
    parts[f"the data of {_LIBRARY}"] = _digest_of(_data_files())
    return parts


def _folder_of(package: str) -> Path | None:
    spec = find_spec(package)
    return Path(spec.origin).parent if spec and spec.origin else None


def _code_files(package: str) -> list[Path]:
    folder = _folder_of(package)
    if folder is None:
        return []
    # Only a wheel has the template, which is a copy of the course.
    return sorted(set(folder.rglob("*.py")) - set(folder.glob("template/**/*.py")))


def _data_files() -> list[Path]:
    folder = _folder_of(_LIBRARY)
    # A wheel carries the data inside the package, and a checkout at its top.
    for data in [folder / "data", folder.parents[1] / "data"] if folder else []:
        if data.is_dir():
            return [path for path in walk(data) if path.suffix != ".md"]
    return []


def _digest_of(paths: Iterable[Path]) -> str:
    parts: list[str | bytes] = []
    for path in paths:
        parts += [path.name, path.read_bytes().replace(b"\r\n", b"\n")]  # git may change line ends
    return digest(parts)[:8] if parts else "not installed"
