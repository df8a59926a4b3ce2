"""What `course site` puts on the site, and what it keeps off."""

import html
import re
import shutil
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup

from coursekit.commands import site as site_command
from coursekit.commands.init import init_course
from coursekit.commands.site import write_site
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import read_tree
from coursekit.notebook.blueprint import load_assignment
from tiny import ROOT

# The theme and MyST use parts of Sphinx that its next versions will drop; pyproject.toml caps it.
pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
COURSE = Course.open(ROOT)


def pages_of(site):
    paths = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    return {path: BeautifulSoup(path.read_text(), "html.parser") for path in paths}


def broken_links(pages):
    ids = {path: {tag["id"] for tag in page(id=True)} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.select("a[href], link[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src"))
            if link.scheme == "data" or (link.scheme and tag.name == "a"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            anchor = unquote(link.fragment)
            if link.netloc or not target.is_file() or (anchor and anchor not in ids[target]):
                broken.append((path.name, link.geturl()))
    return broken


@pytest.fixture(scope="module")
def pages(site):
    return pages_of(site)


def test_the_site_has_these_pages_and_no_others(site, pages):
    expected = {"index", "search", "docs/students", "docs/glossary", "docs/which-method"}
    expected |= {"data/README", "notebooks/field_guide"}
    for name in COURSE.assignments():
        expected |= {f"notebooks/{name}", f"release/{name}/{name}"}
    assert {path.relative_to(site).with_suffix("").as_posix() for path in pages} == expected


def test_every_link_lands_and_every_resource_is_local(pages):
    assert broken_links(pages) == []


def test_every_figure_and_every_predict_is_there(site, pages):
    for name in COURSE.assignments():
        text = (ROOT / "notebooks" / f"{name}.ipynb").read_text()
        page = pages[site / "notebooks" / f"{name}.html"]
        assert len(page.select("article img[alt]")) == text.count("<img alt=") > 0
        assert len(page.select("p.predict + details.after-predict")) == text.count('"**Predict.**')
        assert not page.select("details[open].after-predict")


def test_no_solution_hidden_test_or_teaching_guide_is_anywhere(site, pages):
    texts = [page.get_text() for page in pages.values()]
    files = read_tree(site)
    with ZipFile(site / "handout.zip") as handout:
        files |= {name: handout.read(name) for name in handout.namelist()}
    for name, content in files.items():
        if name.endswith(".ipynb"):
            texts += [cell.source for cell in nbformat.reads(content.decode(), 4).cells]
        elif name.endswith((".md", ".py", ".txt", "searchindex.js")):
            texts.append(content.decode())
    everything = " ".join(html.unescape(" ".join(texts)).split())

    secrets = ["Misconceptions to expect", "This page gives answers away"]
    for name in COURSE.assignments():
        for slot in load_assignment(COURSE, name).notebooks[0].slots:
            secret = slot.test.hidden if slot.test else slot.solution if slot.is_answer else ""
            if secret and secret.strip():
                secrets.append(" ".join(secret.split()))
    assert len(secrets) > 100
    assert [secret for secret in secrets if secret in everything] == []
    assert not re.search("BEGIN (SOLUTION|HIDDEN|MARK)", " ".join(texts[: len(pages)]))


def test_it_follows_the_class_folder_and_replaces_an_earlier_site(site, tmp_path, capsys):
    """A class with one module of the course and one of its own, and no pages of ours but one."""
    init_course(root := tmp_path / "class")
    for name in COURSE.assignments()[1:]:
        shutil.rmtree(root / "source" / name)
    shutil.copytree(root / "source/01_iqr", root / "source/extra")
    (root / "source/extra/01_iqr.ipynb").rename(root / "source/extra/my work.ipynb")
    (root / "docs/welcome.md").unlink()
    lesson = nbformat.v4.new_notebook()
    lesson.cells = [
        nbformat.v4.new_markdown_cell(
            "See [the guide](../docs/teaching.md) and [key](../source/01_iqr/01_iqr.ipynb)."
        ),
        nbformat.v4.new_code_cell(
            "# Figure: {x} <b>\n1", metadata={"jupyter": {"source_hidden": True}}
        ),
        nbformat.v4.new_code_cell("2"),
    ]
    nbformat.write(lesson, root / "notebooks/extra.ipynb")
    shutil.copytree(site, folder := tmp_path / "site")
    (folder / "CNAME").write_text("mine")

    write_site(Course.open(root), folder)

    pages = pages_of(folder)
    assert {path.stem for path in pages} == {
        *("index", "search", "students", "glossary", "which-method", "README"),
        *("01_iqr", "extra", "my work"),
    }
    assert broken_links(pages) == []
    extra = pages[folder / "notebooks/extra.html"].article
    assert "See the guide and key." in extra.get_text()
    assert "Figure: {x} <b>" in extra.summary.get_text()
    assert not list(folder.rglob("02_mad*.*")) and (folder / "CNAME").read_text() == "mine"
    printed = capsys.readouterr().out
    assert re.search(r"were not run.*\(1\):\n +notebooks/extra.ipynb", printed)
    assert "WARNING" not in printed


def test_a_folder_of_other_files_is_refused_and_kept(tmp_path):
    (mine := tmp_path / "index.html").write_text("mine")
    for folder in tmp_path, mine:
        with pytest.raises(CourseError, match="neither empty nor an earlier site"):
            write_site(COURSE, folder)
    assert read_tree(tmp_path) == {"index.html": b"mine"}


def test_without_its_tools_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(site_command, "find_spec", lambda name: None)
    with pytest.raises(CourseError, match=r"pip install .*\[site\]"):
        write_site(COURSE, tmp_path / "site")
    assert not (tmp_path / "site").exists()
