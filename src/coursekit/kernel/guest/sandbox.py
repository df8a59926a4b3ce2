"""Confine the current process, on Linux, without privileges.

Landlock decides which files it can open. seccomp refuses what Landlock does not see: sockets,
file modes and times, shared memory, other processes. Both are inherited and cannot be undone.
"""

import ctypes
import errno
import fcntl
import os
import platform
import socket
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, Ruleset, Scope
from seccompy import ArgCmp, CmpOp, Filter, FilterFlag
from seccompy.notify import Listener
from seccompy.syscalls import syscall_nr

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
_REFUSED = """
    socket connect bind setsid setpgid unshare setns ptrace process_vm_readv process_vm_writev
    pidfd_getfd pidfd_send_signal io_uring_setup bpf perf_event_open userfaultfd memfd_create
    memfd_secret shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl
    mq_open mq_unlink keyctl add_key request_key inotify_add_watch fanotify_init truncate fallocate
    chown fchown lchown fchownat setpriority ioprio_set sched_setscheduler sched_setattr
    sched_setparam file_setattr
"""
# These report success and do nothing, since shutil.copy and the like call them on honest files.
_IGNORED = """
    chmod fchmod fchmodat fchmodat2 utime utimes utimensat futimesat setxattr lsetxattr fsetxattr
    setxattrat removexattr lremovexattr fremovexattr removexattrat
"""
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
_CLONE_THREAD = 0x10000
_SET_OWNER_EX, _SET_FLAGS, _SET_XATTR = 15, 0x40086602, 0x401C5820
_X32 = 0x40000000
_LOW_WORD = 0xFFFFFFFF

# Each library finds libc on its first call, by running a program. Once will do, before any fork.
landlockpy.supported()
seccompy.supported()

Rule = tuple[str, int, tuple[ArgCmp, ...]]  # system call, errno, conditions


@cache
def readable(shared: tuple[str, ...], private: tuple[str, ...]) -> list[tuple[Path, AccessFS]]:
    """The Python installation and the shared folders, less anything private inside them."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    parts = ["lib", "lib64", "bin", "pyvenv.cfg", "share/zoneinfo", "share/fonts", "fonts"]
    places = [*sys.path, sysconfig.get_path("stdlib"), *shared, *_SYSTEM.split()]
    places += [str(prefix / part) for prefix in prefixes for part in parts]
    package = Path(__file__).resolve().parents[2]
    if package.parent.name == "src":  # run from a checkout, whose notebooks read its data/
        places.append(str(package.parents[1] / "data"))
    found = {Path(place).resolve() for place in places if place and os.path.exists(place)}

    # An installed wheel carries the course, solutions included, for `course init`.
    templates = {package / "template"}
    for place in found:
        templates.update(place.glob("python*/*-packages/coursekit/template"))
    secrets = {Path(path).resolve() for path in private}
    hidden = secrets | {template for template in templates if template.exists()}
    return list(dict.fromkeys(rule for path in found for rule in _around(path, hidden, secrets)))


def _around(path: Path, hidden: set[Path], secrets: set[Path]) -> Iterator[tuple[Path, AccessFS]]:
    """Landlock can only allow, so a folder with a secret in it is allowed child by child."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path, (_READ | _LIST if path.is_dir() else _READ)
        return
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path, _LIST  # imports list site-packages
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _around(child, hidden, secrets)


def confine(scratch: Path, allowed: list[tuple[Path, AccessFS]]) -> Listener | None:
    """Returns the listener on which the grader approves each new process."""
    # The rules open each path, which root may be able to do only while it has its capabilities.
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path, access in allowed:
            with suppress(FileNotFoundError, PermissionError):
                rules.allow_path(path, access)
        rules.allow_path("/proc/self", AccessFS.READ_FILE | _LIST)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | _WRITE)
        rules.allow_path(scratch, _READ | _LIST | _WRITE | _MAKE | _REMOVE)
        rules.restrict()
    _drop_capabilities()
    for refusals in refusal_filters():
        refusals.load()
    if landlockpy.abi_version() < 6:
        _own_signals_only().load()
    return _watch_new_processes()


def _drop_capabilities() -> None:
    version_3 = (ctypes.c_uint32 * 2)(0x20080522, 0)
    if ctypes.CDLL(None, use_errno=True).capset(version_3, (ctypes.c_uint32 * 6)()):
        raise OSError(ctypes.get_errno(), "capset failed")


def _is(index: int, value: int, mask: int = _LOW_WORD) -> ArgCmp:
    return ArgCmp(index, CmpOp.MASKED_EQ, value, mask=mask)


@cache
def refusal_filters() -> list[Filter]:
    """Built in the parent, so that each kernel only has to load them."""
    another_process = (ArgCmp(0, CmpOp.NE, 0),)
    read_yet_truncate = os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE  # Landlock sees it from ABI 3 only
    rules: list[Rule] = [
        *((name, errno.EPERM, ()) for name in _REFUSED.split()),
        *((name, 0, ()) for name in _IGNORED.split()),
        # Their arguments are out of a filter's sight. The C library falls back on the older calls.
        ("clone3", errno.ENOSYS, ()),
        ("openat2", errno.ENOSYS, ()),
        ("open", errno.EPERM, (_is(1, *read_yet_truncate),)),
        ("openat", errno.EPERM, (_is(2, *read_yet_truncate),)),
        ("prlimit64", errno.EPERM, another_process),
        ("sched_setaffinity", errno.EPERM, another_process),
        # One of a datagram pair can still send to any named socket.
        ("socketpair", errno.EPERM, (_is(1, socket.SOCK_DGRAM, socket.SOCK_DGRAM),)),
        *(("fcntl", errno.EPERM, (_is(1, op),)) for op in (fcntl.F_SETOWN, _SET_OWNER_EX)),
        *(("ioctl", errno.EPERM, (_is(1, op),)) for op in (_SET_FLAGS, _SET_XATTR)),
    ]
    # x86-64 kernels may answer to a second set of numbers.
    offsets = (0, _X32) if platform.machine() == "x86_64" else (0,)
    return [_compiled(rules, offset) for offset in offsets]


def _compiled(rules: list[Rule], offset: int) -> Filter:
    refusals = Filter()
    for name, error, conditions in rules:
        for number in _numbers(name):
            refusals.errno(number | offset, error, args=conditions)
    assert refusals.program
    return refusals


def _numbers(names: str) -> Iterator[int]:
    for name in names.split():
        with suppress(ValueError):  # ARM lacks the oldest calls
            yield syscall_nr(name)


def _own_signals_only() -> Filter:
    """What Landlock does by itself from ABI 6."""
    signals = Filter()
    others = [ArgCmp(0, CmpOp.NE, 0), ArgCmp(0, CmpOp.NE, os.getpid())]
    for number in _numbers(_SIGNALS):
        signals.errno(number, errno.EPERM, args=others)
    return signals


def _watch_new_processes() -> Listener | None:
    """RLIMIT_NPROC would not bind root, and would count the instructor's other processes."""
    watched, refused = Filter(flags=FilterFlag.NEW_LISTENER), Filter()
    for name, conditions in ("fork vfork", []), ("clone", [_is(0, 0, _CLONE_THREAD)]):
        for number in _numbers(name):
            watched.notify(number, args=conditions)
            refused.errno(number, errno.EAGAIN, args=conditions)
    try:
        return watched.load()
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
        return refused.load()  # a container holds the one listener that Linux allows
