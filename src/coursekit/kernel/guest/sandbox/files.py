"""The Landlock half of the sandbox: which files a process may read and write."""

import errno
import os
import platform
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from landlockpy import AccessFS, AccessNet, Ruleset, Scope

from coursekit.kernel.guest.sandbox.renames import allow_renames_within

_READ = AccessFS.READ_FILE | AccessFS.EXECUTE
_LIST = AccessFS.READ_DIR
_WRITE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_MAKE = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.MAKE_SYM | AccessFS.REFER
_REMOVE = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

# What Python and its libraries need from the system.
_SYSTEM = """
    /usr/lib /usr/lib64 /lib /lib64 /usr/bin /bin /usr/share/zoneinfo /usr/share/fonts
    /usr/local/share/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /dev/zero
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup/cpu.max
    /sys/fs/cgroup/cpu
"""
_PARTS_OF_PYTHON = "lib lib64 bin pyvenv.cfg share/zoneinfo share/fonts fonts"


def why_unavailable() -> str:
    """Return "" if Landlock works here, and otherwise the cause."""
    try:
        Ruleset().close()
    except OSError as error:
        causes = {
            errno.ENOSYS: (
                f"Linux {platform.release()} offers no Landlock, which came with Linux 5.13 and "
                "RHEL 9.6; a container can also hide it"
            ),
            errno.EOPNOTSUPP: "Landlock is switched off: add it to the kernel's lsm= boot option",
            errno.EPERM: (
                "Landlock's system calls are forbidden here, as by a container's seccomp profile: "
                "allow the three calls named landlock_*"
            ),
        }
        return causes.get(error.errno or 0, f"Landlock fails with “{error.strerror}”")
    return ""


@cache
def supported_scopes() -> Scope:
    """Return the scopes that work. Each is tried, since RHEL 9 reports one that it lacks."""
    supported = Scope.NONE
    for scope in Scope.SIGNAL, Scope.ABSTRACT_UNIX_SOCKET:
        with suppress(OSError), Ruleset(scoped=scope) as trial:
            supported |= trial.scoped
    return supported


def confines_signals() -> bool:
    """Say whether Landlock keeps a process from signalling outsiders, as it can from ABI 6."""
    return Scope.SIGNAL in supported_scopes()


@cache
def readable(shared: tuple[str, ...], private: tuple[str, ...]) -> list[tuple[Path, int]]:
    """Return rules for the system, Python and the shared folders, less anything private."""
    places = [*sys.path, sysconfig.get_path("stdlib"), *shared, *_SYSTEM.split()]
    for prefix in sys.prefix, sys.base_prefix:
        places += [os.path.join(prefix, part) for part in _PARTS_OF_PYTHON.split()]
    package = Path(__file__).resolve().parents[3]
    if package.parent.name == "src":  # run from a checkout, whose notebooks read its data/
        places.append(str(package.parents[1] / "data"))
    roots = {Path(place).resolve() for place in places if place and os.path.exists(place)}

    # An installed wheel carries the course, solutions included, for `course init`.
    templates = {package / "template"}
    for root in roots:
        templates.update(root.glob("python*/*-packages/coursekit/template"))
    unlistable = {Path(path).resolve() for path in private}
    unreadable = unlistable | {template for template in templates if template.exists()}
    rules = [rule for root in roots for rule in _rules_for(root, unreadable, unlistable)]
    return list(dict.fromkeys(rules))


def _rules_for(
    path: Path, unreadable: set[Path], unlistable: set[Path]
) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so a folder with a secret in it is allowed child by child."""
    if path in unreadable:
        return
    if not any(secret.is_relative_to(path) for secret in unreadable):
        yield path, (_READ | _LIST if path.is_dir() else _READ)
        return
    if not any(secret.is_relative_to(path) for secret in unlistable):
        yield path, _LIST  # imports list site-packages
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _rules_for(child, unreadable, unlistable)


def restrict_student(scratch: Path, allowed: list[tuple[Path, int]]) -> None:
    """Apply all of Landlock that this system has: files, ports and scopes."""
    _restrict(Ruleset(scoped=supported_scopes()), scratch, allowed, "/proc/self")


def restrict_trusted(writable: Path, allowed: list[tuple[Path, int]]) -> None:
    """Apply the rules on files alone. All of /proc is open, since each child needs its part."""
    _restrict(Ruleset(handled_net=AccessNet.NONE), writable, allowed, "/proc")


def _restrict(rules: Ruleset, writable: Path, allowed: list[tuple[Path, int]], proc: str) -> None:
    with rules:
        for path, access in allowed:
            with suppress(FileNotFoundError, PermissionError):
                rules.allow_path(path, AccessFS(access))
        rules.allow_path(proc, AccessFS.READ_FILE | _LIST)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | _WRITE)
        rules.allow_path(writable, _READ | _LIST | _WRITE | _MAKE | _REMOVE)
        rules.restrict()
        if AccessFS.REFER not in rules.handled_fs:
            allow_renames_within(writable)
