"""The seccomp half of the sandbox: which system calls are refused, and which must ask first."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import pyseccomp
from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, NOTIFY, Arch, Arg, Attr, SyscallFilter

_REFUSED = """
    socket connect bind setsid setpgid unshare setns ptrace process_vm_readv process_vm_writev
    pidfd_getfd pidfd_send_signal io_uring_setup bpf perf_event_open userfaultfd memfd_create
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl mq_open mq_unlink
    keyctl add_key request_key inotify_add_watch fanotify_init truncate fallocate chown fchown
    lchown fchownat setpriority ioprio_set sched_setscheduler sched_setattr sched_setparam
"""
# These report success and do nothing, since shutil.copy and the like call them on honest files.
_IGNORED = """
    chmod fchmod fchmodat utime utimes utimensat futimesat setxattr lsetxattr fsetxattr removexattr
    lremovexattr fremovexattr
"""
# A filter cannot see their arguments. The C library falls back on the older calls.
_OPAQUE = "clone3 openat2"
# The numbers of the calls added since Linux 5.13, and of those to come, on x86-64 and ARM alike.
# Several change a file's mode or attributes. Programs do without them, as they must on that kernel.
_NEWER = range(447, 512)
# The first argument of each is the process or thread to be signalled.
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"

_CLONE_THREAD = 0x10000
_CLONE_NEWUSER = 0x10000000
_F_SETOWN_EX = 15
_TERMINAL_IOCTLS = 0x5400  # the second byte of a request names its family
_API_WITH_LISTENERS = 5

# From linux/seccomp.h. pyseccomp can answer requests only in the process that loaded the filter.
_RECEIVE = 0xC0502100
_RESPOND = 0xC0182101
_REQUEST = struct.Struct("=QI4xi12xQ40x")  # id, sender, system call, first argument
_RESPONSE = struct.Struct("=QqiI")  # id, result, negated errno, flags
_GO_AHEAD = 1


def why_unavailable() -> str:
    """Return "" if seccomp works here, and otherwise the cause."""
    with suppress(NotImplementedError):
        if pyseccomp.get_api() >= _API_WITH_LISTENERS:
            return ""
    return "seccomp is switched off or forbidden here, or libseccomp is older than 2.5"


@cache
def refusals() -> SyscallFilter:
    """Return the filter of calls that fail or do nothing. It is built once, before any fork."""
    refused = _new_filter()
    denied = ERRNO(errno.EPERM)
    for name in _REFUSED.split():
        refused.add_rule(denied, name)
    for name in _IGNORED.split():
        refused.add_rule(ERRNO(0), name)
    for call in [*_OPAQUE.split(), *_NEWER]:
        refused.add_rule(ERRNO(errno.ENOSYS), call)

    # Before ABI 3, Landlock lets a file be emptied by an `open` that does not ask to write to it.
    # Access mode 3 asks neither to read nor to write, so Landlock does not check it at all.
    for name, flags_index in ("open", 1), ("openat", 2):
        refused.add_rule(denied, name, _has(flags_index, os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE))
        refused.add_rule(denied, name, _has(flags_index, os.O_ACCMODE, os.O_ACCMODE))
    for name in "prlimit64", "sched_setaffinity":
        refused.add_rule(denied, name, Arg(0, NE, 0))  # 0 is the caller itself
    refused.add_rule(denied, "clone", _has(0, _CLONE_NEWUSER, _CLONE_NEWUSER))
    # One of a pair of datagram sockets can still send to any named socket.
    refused.add_rule(denied, "socketpair", _has(1, socket.SOCK_DGRAM, socket.SOCK_DGRAM))
    # A descriptor's owner is sent signals, and a lease holds up whoever else opens the file.
    for command in fcntl.F_SETOWN, _F_SETOWN_EX, fcntl.F_SETLEASE:
        refused.add_rule(denied, "fcntl", _has(1, command))
    # Other families of ioctl can change a file that is open for reading, or set a socket's owner.
    # A request is of another family if any one bit of its second byte differs.
    for bit in (1 << place for place in range(8, 16)):
        refused.add_rule(ERRNO(errno.ENOTTY), "ioctl", _has(1, ~_TERMINAL_IOCTLS & bit, bit))
    return refused


def start_listener(with_signals: bool) -> int | None:
    """Make each new process, and each signal to another if need be, wait for the grader's leave.

    RLIMIT_NPROC would not do: it does not bind root, and counts the instructor's other processes.
    """
    requests = _requests(NOTIFY, NOTIFY if with_signals else None)
    try:
        requests.load()
    except OSError:
        # A container holds the one listener that Linux allows, so every request is refused.
        # libseccomp does not pass on the errno, but any other cause fails this load too.
        _requests(ERRNO(errno.EAGAIN), ERRNO(errno.EPERM) if with_signals else None).load()
        return None
    # pyseccomp has no public way to get the descriptor.
    return int(pyseccomp._libseccomp.seccomp_notify_fd(requests._filter))


def _requests(on_new_process: int, on_signal: int | None) -> SyscallFilter:
    requests = _new_filter()
    requests.add_rule(on_new_process, "fork")
    requests.add_rule(on_new_process, "vfork")
    requests.add_rule(on_new_process, "clone", _has(0, 0, _CLONE_THREAD))
    if on_signal is not None:
        for name in _SIGNALS.split():
            requests.add_rule(on_signal, name, Arg(0, NE, os.getpid()))
    return requests


def answer_request(listener: int, before_new_process: Callable[[], object]) -> None:
    """Let a waiting process start another, or signal one of its own process group."""
    request = bytearray(_REQUEST.size)
    try:
        fcntl.ioctl(listener, _RECEIVE, request)
    except OSError:
        return  # the sender was interrupted or has ended
    request_id, sender, call, first_argument = _REQUEST.unpack(request)
    error = 0
    if call in _signal_calls():
        error = _signal_error(sender, target=ctypes.c_int(first_argument).value)
    else:
        before_new_process()
    with suppress(OSError):
        response = _RESPONSE.pack(request_id, 0, -error, 0 if error else _GO_AHEAD)
        fcntl.ioctl(listener, _RESPOND, response)


@cache
def _signal_calls() -> set[int]:
    return {pyseccomp.resolve_syscall(Arch.NATIVE, name) for name in _SIGNALS.split()}


def _signal_error(sender: int, target: int) -> int:
    """Return the errno for a signal, or 0 if it stays within the sender's process group."""
    try:
        group = os.getpgid(sender)
        # A target of 0 is the sender's own group, and a negative one names a group.
        is_own = os.getpgid(target) == group if target > 0 else target in (0, -group)
    except ProcessLookupError:
        return errno.ESRCH
    return 0 if is_own else errno.EPERM


def _new_filter() -> SyscallFilter:
    new = SyscallFilter(ALLOW)
    # The 32-bit and x32 calls of x86-64 have other numbers, which would get past every rule.
    new.set_attr(Attr.ACT_BADARCH, ERRNO(errno.EPERM))
    return new


def _has(index: int, value: int, mask: int = 0xFFFFFFFF) -> Arg:
    """Return the condition that the bits of an argument under ``mask`` equal ``value``."""
    return Arg(index, MASKED_EQ, mask, value)
