"""The course, installed away from its checkout; and the files that say what to install."""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from coursekit.commands.init import course_files
from coursekit.core.files import read_tree
from coursekit.kernel.host.launch import can_confine
from tiny import NAME, ROOT, own

STARTER = ROOT / "src/coursekit/starter"
ASSIGNMENTS = sorted(path.name for path in (ROOT / "source").glob("[!.]*"))


def run(*command, cwd):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(what, folder):
    """Install into a new environment that borrows this one's libraries, and return its bin/."""
    venv.create(folder, symlinks=True)
    # Python does not follow the .pth files of a folder added this way, so the checkout stays out.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"
    run(folder / "bin/python", "-m", "pip", "install", *options, what, cwd=folder)
    return folder / "bin"


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and a wheel built from that sdist."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(dist, tmp_path_factory):
    return install(next(dist.glob("*.whl")), tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def from_git(dist, tmp_path_factory):
    """The repository is made afresh, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    run("tar", "--strip-components=1", "-xf", next(dist.glob("*.tar.gz")), cwd=folder)
    git = "git", "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for command in ["init"], ["add", "."], ["commit", "-m", "The course"]:
        run(*git, *command, cwd=folder)
    programs = install(f"git+{folder.as_uri()}", tmp_path_factory.mktemp("git"))
    shutil.rmtree(folder)
    return programs


@pytest.fixture(params=["from_wheel", "from_git"])
def programs(request):
    return request.getfixturevalue(request.param)


def test_the_wheel_changes_no_jupyter_server(dist, from_wheel):
    with ZipFile(next(dist.glob("*.whl"))) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist() if ".dist-info/" not in name}
    assert tops == {"coursekit", "outlierlab"}
    assert not (from_wheel.parent / "etc").exists()


def test_the_installed_course_uses_its_own_code_and_data(programs, tmp_path):
    code = "import coursekit, outlierlab.datasets as d; print(coursekit.__file__); print(d.DATA)"
    package, data = map(Path, run(programs / "python", "-c", code, cwd=tmp_path).splitlines())
    assert package.is_relative_to(programs.parent) and data.is_relative_to(programs.parent)
    assert read_tree(data) == read_tree(ROOT / "data")


def test_init_lays_out_the_whole_course(programs, tmp_path):
    run(programs / "course", "init", "mine", cwd=tmp_path)
    files = [path for path in (tmp_path / "mine").rglob("*") if path.is_file()]
    made = {path.relative_to(tmp_path / "mine"): path.read_bytes() for path in files}
    assert made.pop(Path("README.md")).startswith(b"# A class of")
    assert made == {path.relative_to(ROOT): path.read_bytes() for path in course_files(ROOT)}


def test_the_demo_grades_every_assignment(programs, tmp_path):
    printed = run(programs / "course", "demo", "--students", "1", cwd=tmp_path)
    pages = (tmp_path / "demo/feedback").glob("simulated-*/*/*.html")
    assert sorted(page.stem for page in pages) == ASSIGNMENTS
    assert "feedback" in printed and (tmp_path / "demo/report.html").is_file()


def test_the_handout_from_a_wheel_has_its_library_and_no_bytecode(from_wheel, tmp_path):
    run(from_wheel / "course", "init", ".", cwd=tmp_path)
    run(from_wheel / "course", "handout", "class.zip", cwd=tmp_path)
    with ZipFile(tmp_path / "class.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
    assert names >= {*read_tree(STARTER), "data/credit.csv", "src/outlierlab/checks.py"}
    assert not [name for name in names if name.endswith(".pyc")]


@pytest.mark.skipif(not can_confine(), reason="this system has no Landlock or no seccomp")
def test_student_code_cannot_read_the_solutions_in_the_wheel(from_wheel, tiny):
    (template,) = from_wheel.parent.glob("lib/*/site-packages/coursekit/template")
    notebook = tiny.answered()
    for path in "source/01_iqr/01_iqr.ipynb", "tests/answers/01_iqr/iqr_fences.py":
        notebook.cells.append(
            own(f"print('got', 'it', len(open({str(template / path)!r}).read()))")
        )
    tiny.submit("curious", notebook)
    graded = tiny.root / "autograded/curious" / NAME / f"{NAME}.ipynb"

    tiny.run("grade", program=from_wheel / "course")
    assert tiny.scores() == {"curious": 10}
    assert "got it" not in graded.read_text() and "PermissionError" in graded.read_text()
    # The control: the same cells do read the files when nothing confines them.
    tiny.run("grade", "--force", "--no-sandbox", program=from_wheel / "course")
    assert graded.read_text().count("got it") == 2


def test_an_editable_install_carries_no_copy_of_the_course(tmp_path):
    code = f"from hatchling.build import build_editable; build_editable({str(tmp_path)!r})"
    run(sys.executable, "-c", code, cwd=ROOT)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        contents = [name for name in wheel.namelist() if ".dist-info/" not in name]
    assert [Path(name).suffix for name in contents] == [".pth"]


def declared(folder, *extras):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    lines = project["dependencies"]
    lines += [line for extra in extras for line in project["optional-dependencies"][extra]]
    return {canonicalize_name(need.name): need for need in map(Requirement, lines)}


def pins(path):
    found = re.findall(r"^([\w.-]+)==(\S+)$", path.read_text(), re.MULTILINE)
    return {canonicalize_name(name): version for name, version in found}


def test_every_imported_package_is_declared():
    modules = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "outlierlab", "outlierlab_validate", "coursekit"}
    providers = packages_distributions()
    needed = {canonicalize_name(providers.get(module, [module])[0]) for module in modules}
    assert not needed - declared(ROOT, "distributed", "site").keys()


@pytest.mark.skipif(sys.platform != "linux", reason="the pins are made on Linux")
def test_every_package_has_a_pin_that_suits_what_needs_it():
    pinned, seen = pins(ROOT / "constraints.txt"), set()
    needs = [(need, "") for need in declared(ROOT, "distributed", "site", "test").values()]
    while needs:
        need, extra = needs.pop()
        if need.marker and not need.marker.evaluate({"extra": extra}):
            continue
        name = canonicalize_name(need.name)
        assert name in pinned and pinned[name] in need.specifier, f"constraints.txt lacks {need}"
        for extra in {"", *need.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                needs += [(Requirement(line), extra) for line in requires(name) or []]


def test_students_get_the_versions_that_grade_them():
    pinned = pins(ROOT / "constraints.txt")
    assert pins(STARTER / "requirements.txt") == {name: pinned[name] for name in declared(STARTER)}


@pytest.mark.parametrize("folder", [ROOT, STARTER], ids=["instructor", "student"])
def test_conda_is_asked_for_what_pip_is(folder):
    lines = yaml.safe_load((folder / "environment.yml").read_text())["dependencies"]
    needs = [Requirement(line.replace("-base", "")) for line in lines if isinstance(line, str)]
    conda = {canonicalize_name(need.name): need.specifier for need in needs}
    pip = {name: need.specifier for name, need in declared(folder).items()}
    for name in "landlockpy", "pyseccomp":  # not on conda-forge
        pip.pop(name, None)
    assert pip.items() <= conda.items()
