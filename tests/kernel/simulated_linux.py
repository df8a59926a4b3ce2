"""Try snippets in a confined process, on this Linux or on a simulated older one.

Run as a script, with a JSON request as its argument. It prints which snippets succeeded. An older
Landlock is simulated by reporting its ABI: the rights that came later then go unhandled, and the
kernel treats them as that version did.
"""

import errno
import json
import os
import select
import socket
import sys
from pathlib import Path

import pyseccomp
from landlockpy import LandlockError, Scope, _syscall

from coursekit.kernel.guest import sandbox


def simulate(system):
    real_abi, real_create = _syscall.abi_version(), _syscall.create_ruleset

    def create_without_signal_scope(attributes):
        if attributes.scoped & Scope.SIGNAL:
            raise LandlockError(errno.EINVAL, "Invalid argument")
        return real_create(attributes)

    _syscall.abi_version = lambda: min(real_abi, system["abi"])
    if system.get("lacks_signal_scope"):
        _syscall.create_ruleset = create_without_signal_scope
    if system.get("listener_is_taken"):
        container = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        container.add_rule(pyseccomp.NOTIFY, "acct")
        container.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.ALLOW)
        container.load()
        os.dup(pyseccomp._libseccomp.seccomp_notify_fd(container._filter))
        pyseccomp._libseccomp.seccomp_reset(None, 0)  # forget it, as a container's guest would


def succeeds(code):
    try:
        exec(f"import asyncio, ctypes, fcntl, os, pathlib, shutil, socket, subprocess\n{code}", {})
    except (OSError, AssertionError):
        return False
    return True


def be_kernel(request, allowed, grader):
    scratch = Path(request["scratch"])
    os.chdir(scratch)
    if request["confined"]:
        listener = sandbox.confine(scratch, allowed)
        socket.send_fds(grader, [b"+"], [] if listener is None else [listener])
    else:
        grader.send(b"+")
    print(json.dumps({name: succeeds(code) for name, code in request["snippets"].items()}))
    sys.stdout.flush()


def main(request):
    simulate(request["system"])
    allowed = sandbox.prepare([request["shared"]], [request["private"]])
    if request["system"].get("nested"):
        sandbox.confine_files(Path(request["scratch"]).parent, allowed)
    kernel, grader = socket.socketpair()
    if os.fork() == 0:
        be_kernel(request, allowed, grader)
        os._exit(0)
    grader.close()
    listeners = socket.recv_fds(kernel, 1, 1)[1]
    while kernel not in select.select([kernel, *listeners], [], [])[0]:
        sandbox.approve(listeners[0])
    status = os.wait()[1]
    assert status == 0, status


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
