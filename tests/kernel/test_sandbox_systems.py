"""Confinement is the same on every Landlock ABI, and a system without it is told why."""

import errno
import json
import platform
import subprocess
import sys
from pathlib import Path

import pytest

SYSTEMS = {f"ABI {abi}": {"abi": abi} for abi in range(1, 8)} | {
    "the newest ABI": {"abi": 99},
    "RHEL 9": {"abi": 6, "lacks_signal_scope": True},
    "ABI 1, below a trusted process": {"abi": 1, "nested": True},
    "the newest ABI, below a trusted process": {"abi": 99, "nested": True},
}
SYSCALL = "libc = ctypes.CDLL(None, use_errno=True); result = libc.syscall"
NEEDS_A_CHILD = {
    "end its own child": "p = subprocess.Popen(['sleep', '60']); p.terminate(); assert p.wait() == -15",
    "time out a child": "try: subprocess.run(['sleep', '60'], timeout=0.01)\nexcept subprocess.TimeoutExpired: pass",
    "signal within a shell": "assert not subprocess.run('sleep 60 & kill $!', shell=True).returncode",
    "signal its own group": "os.kill(0, 0)",
    "move with mv": "assert not subprocess.run('mkdir m; touch n; mv n m/; test -e m/n', shell=True).returncode",
}
HONEST = {
    "read the data through a link": "assert open('data/table.csv').read() == 'a'",
    "overwrite its own file": "open('f', 'w').write('old'); open('f', 'w').close(); assert not open('f').read()",
    "rename between folders": "os.mkdir('a'); open('g', 'w').write('x'); os.rename('g', 'a/h'); assert open('a/h').read() == 'x' and not os.path.exists('g')",
    "replace across folders": "os.mkdir('b'); open('b/i', 'w'); open('i', 'w').write('x'); pathlib.Path('i').replace('b/i'); assert os.listdir('b') == ['i'] and open('b/i').read() == 'x'",
    "rename a folder": "os.makedirs('c/d/e'); os.rename('c/d', 'd'); assert os.listdir('d') == ['e'] and not os.listdir('c')",
    "copy with times and mode": "shutil.copy2('data/table.csv', 'copy.csv')",
    "signal itself": "os.kill(os.getpid(), 0)",
    "read its own status": "open('/proc/self/status').read()",
    "run an event loop": "asyncio.run(asyncio.to_thread(int))",
}


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "300"]) as process:
        yield process
        process.kill()


@pytest.fixture
def forbidden(tmp_path, bystander):
    secret = repr(str(tmp_path / "course" / "gradebook.db"))
    attempts = {
        "read": f"open({secret}).read()",
        "write": f"open({secret}, 'a')",
        "read a sibling's folder": "os.listdir('..')",
        "empty in mode 3": f"os.open({secret}, 3 | os.O_TRUNC)",
        "open in mode 3": f"os.open({secret}, 3)",
        "empty while reading": "os.open('data/table.csv', os.O_RDONLY | os.O_TRUNC)",
        "truncate by name": f"os.truncate({secret}, 0)",
        "change a mode": f"os.chmod({secret}, 0o604); assert os.stat({secret}).st_mode & 0o777 == 0o604",
        "change a time": f"os.utime({secret}, (1, 1)); assert os.stat({secret}).st_mtime == 1",
        "take the data away": "os.rename('data/table.csv', 'taken.csv')",
        "open a socket": "socket.socket()",
        "signal a process": f"os.kill({bystander.pid}, 0)",
        "signal the grader": "os.kill(os.getppid(), 0)",
        "signal from a child": f"assert not subprocess.run('kill -0 {bystander.pid}', shell=True).returncode",
        "have a socket signal a process": f"a, b = socket.socketpair(); fcntl.ioctl(a, 0x8901, ctypes.c_int({bystander.pid}))",
        "read a process's environment": f"open('/proc/{bystander.pid}/environ').read()",
    }
    if platform.machine() == "x86_64":
        # Without a filter, an x32 call works or is unknown, depending on the kernel.
        x32_kill = f"{SYSCALL}(0x40000000 | 62, {bystander.pid}, 0)"
        attempts["an x32 call"] = f"{x32_kill}; assert ctypes.get_errno() != {errno.EPERM}"
    return attempts


def succeeding(folder, snippets, system, confined=True):
    """The names of the snippets that succeed in a kernel on that system."""
    course, scratch = folder / "course", folder / "kernels" / "scratch"
    (course / "data").mkdir(parents=True)
    (course / "data" / "table.csv").write_text("a")
    (course / "gradebook.db").write_text("marks")
    scratch.mkdir(parents=True)
    (scratch / "data").symlink_to(course / "data")
    request = {"system": system, "snippets": snippets, "confined": confined}
    request |= {"scratch": str(scratch), "shared": str(course / "data"), "private": str(course)}
    script = Path(__file__).with_name("simulated_linux.py")
    done = subprocess.run([sys.executable, script, json.dumps(request)], capture_output=True)
    assert done.stdout, done.stderr.decode()
    return {name for name, succeeded in json.loads(done.stdout).items() if succeeded}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_allows_and_refuses_the_same(tmp_path, forbidden, system):
    honest = HONEST | NEEDS_A_CHILD
    assert succeeding(tmp_path, forbidden | honest, SYSTEMS[system]) == honest.keys()
    assert (tmp_path / "course" / "gradebook.db").read_text() == "marks"
    assert (tmp_path / "course" / "data" / "table.csv").read_text() == "a"


def test_the_forbidden_attempts_succeed_unconfined(tmp_path, forbidden):
    assert succeeding(tmp_path, forbidden, {"abi": 99}, confined=False) == forbidden.keys()


@pytest.mark.parametrize("abi", [1, 99])
def test_a_container_that_holds_the_listener_only_costs_child_processes(tmp_path, forbidden, abi):
    snippets = forbidden | HONEST | {"start a child": "subprocess.run(['true'])"}
    assert succeeding(tmp_path, snippets, {"abi": abi, "listener_is_taken": True}) == HONEST.keys()


def refusing(call, error):
    return (
        "import errno, pyseccomp as s; f = s.SyscallFilter(s.ALLOW);"
        f"f.add_rule(s.ERRNO(errno.{error}), {call}); f.load()"
    )


LANDLOCK_CREATE_RULESET = 444
LACKS = {
    "RHEL 9.6": refusing(LANDLOCK_CREATE_RULESET, "ENOSYS"),
    "lsm= boot option": refusing(LANDLOCK_CREATE_RULESET, "EOPNOTSUPP"),
    "a container's seccomp profile": refusing(LANDLOCK_CREATE_RULESET, "EPERM"),
    "seccomp is switched off": "import pyseccomp; pyseccomp.set_api(1)",
    "libseccomp is not installed": "import ctypes.util; ctypes.util.find_library = lambda name: None",
    "pyseccomp is not installed": "import sys; sys.modules['pyseccomp'] = None",
    "not Linux": "import ctypes, pathlib, sys; sys.platform = 'darwin'",
}


@pytest.mark.parametrize("cause", LACKS)
def test_a_system_that_cannot_confine_is_told_why(cause):
    ask = "from coursekit.kernel.guest import sandbox; print(sandbox.why_unavailable())"
    assert cause in subprocess.check_output(
        [sys.executable, "-c", f"{LACKS[cause]}\n{ask}"], text=True
    )
