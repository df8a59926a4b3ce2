"""Prove what an assignment's text says: its points, and where its links and checks point."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from coursekit.notebook.blueprint import Blueprint, Slot

_HEADING = re.compile(r"^#+ +(.+?) *$", re.MULTILINE)
_POINTS_IN_HEADING = re.compile(r"^#{1,3} +(.+?) *\((\d+(?:\.\d+)?) points?\) *$", re.MULTILINE)
# The line in italics under the title, such as "*Allow about 2 hours, for 40 points.*"
_TOTAL = re.compile(r"^\*[^*\n]*?\b(\d+(?:\.\d+)?) points\b", re.MULTILINE)
_REVISIT_LINE = re.compile(r"^Revisit:.*", re.MULTILINE)
_ADDRESS = re.compile(r"\]\(((?:[^()\s]|\([^()\s]*\))+)\)")


def wording_faults(blueprint: Blueprint, path: Path) -> list[str]:
    """Return each untrue statement in a source notebook, whose file is at ``path``."""
    return [*_wrong_points(blueprint), *_dead_links(blueprint, path), *_lost_afters(blueprint)]


def _texts(blueprint: Blueprint) -> list[Slot]:
    return [slot for slot in blueprint.slots if not slot.is_code and slot.role != "written"]


def _wrong_points(blueprint: Blueprint) -> Iterator[str]:
    slots = blueprint.slots
    for number, slot in enumerate(slots):
        if slot.is_code or slot.role == "written":
            continue
        for heading in _POINTS_IN_HEADING.finditer(slot.released):
            worth = sum(cell.points or 0 for cell in _section(slots[number:], heading[0]))
            if abs(worth - float(heading[2])) > 1e-9:
                yield f"“{heading[1]}” states {heading[2]} points, but its cells give {worth:g}"
    total = sum(slot.points or 0 for slot in slots)
    for slot in _texts(blueprint)[:1]:
        if (stated := _TOTAL.search(slot.released)) and abs(total - float(stated[1])) > 1e-9:
            yield f"its opening states {stated[1]} points, but its cells give {total:g}"


def _section(slots: tuple[Slot, ...], heading: str) -> Iterator[Slot]:
    """The first cell, which holds ``heading``, and those up to the next heading of its rank."""
    rank = len(heading) - len(heading.lstrip("#"))
    next_heading = re.compile(rf"^#{{1,{rank}}} ", re.MULTILINE)
    yield slots[0]
    for slot in slots[1:]:
        if not slot.is_code and slot.role != "written" and next_heading.search(slot.released):
            return
        yield slot


def _dead_links(blueprint: Blueprint, path: Path) -> Iterator[str]:
    for slot in _texts(blueprint):
        for address in _ADDRESS.findall("\n".join(_REVISIT_LINE.findall(slot.released))):
            link = urlsplit(address)
            if link.scheme:
                continue
            target = path.parent / unquote(link.path) if link.path else path
            where = f"the Revisit link of “{slot.title}”"
            if not target.exists():
                yield f"{where} leads to {link.path}, which does not exist"
            elif link.fragment and not _has_section(target, unquote(link.fragment)):
                yield f"{where} leads to #{link.fragment}, which is no heading of {target.name}"


def _has_section(target: Path, anchor: str) -> bool:
    if target.suffix != ".ipynb":
        return True  # only a notebook's anchors are known
    cells = json.loads(target.read_text("utf-8-sig"))["cells"]
    text = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    # Jupyter makes an anchor from the heading as it is shown, with hyphens for its spaces.
    shown = (re.sub(r"[`*]", "", heading) for heading in _HEADING.findall(text))
    return anchor in (heading.replace(" ", "-") for heading in shown)


def _lost_afters(blueprint: Blueprint) -> Iterator[str]:
    earlier: set[str] = set()  # the visible checks of this exercise's earlier tests
    for slot in blueprint.slots:
        if slot.is_answer:
            earlier = set()
        elif test := slot.test:
            for text in test.checks:
                if text.after and text.after not in earlier:
                    yield f"“{text.title}” comes after “{text.after}”, which is no earlier check"
            earlier |= {text.title for text in test.checks if text.statement < test.first_hidden}
