"""Notice hidden tests or model answers in a submission. Students were never given those."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from coursekit.grading.repair.contents import has_its_checksum
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.cells import MOST_SOURCE, Cell

_PASSAGE = 40  # so many words in a row are not alike by chance
_WORD = re.compile(r"\w+")
_MARKER = re.compile(r"(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_RUBRIC_ROW = re.compile(r"^ *\|.*", re.MULTILINE)


def doubts_about_unreleased(blueprint: Blueprint, files: dict[str, list[Cell]]) -> list[str]:
    """Return a sentence for each of these files that holds text which was never released."""
    released = {slot.released for slot in blueprint.slots}
    secrets = _secrets(tuple((slot.role, slot.original, _public(slot)) for slot in blueprint.slots))
    doubts = []
    for path, cells in files.items():
        text = "\n".join(c.source for c in cells if not _was_released(c, released))[:MOST_SOURCE]
        pieces = chain(_passages(text), _marked_regions(text))
        if found := " and ".join(sorted({secrets[piece] for piece in pieces if piece in secrets})):
            doubts.append(f"{path} holds {found} of the instructor's, word for word.")
    return doubts


def _was_released(cell: Cell, released: set[str]) -> bool:
    # A check that is hidden now may have been visible in an earlier release.
    return cell.source in released or (not _MARKER.search(cell.source) and has_its_checksum(cell))


def _public(slot: Slot) -> str:
    """What an honest student may hold of a cell: its released form, feedback, or the right code."""
    texts = [slot.released, *_RUBRIC_ROW.findall(slot.original)]
    if slot.role == "answer":
        texts.append(slot.solution)
    if slot.test:
        texts += [f"{check.title} {check.about} {check.explain}" for check in slot.test.checks]
        texts += sorted(slot.test.hints)
    return "\n".join(texts)


@lru_cache(maxsize=32)
def _secrets(cells: tuple[tuple[str, str, str], ...]) -> dict[str, str]:
    """The passages that no honest student holds, each with the words for what it is a part of."""
    public = {passage for _, _, text in cells for passage in _passages(text)}
    secrets: dict[str, str] = {}
    for role, original, _ in cells:
        pieces = set(_marked_regions(original))
        # Honest code can be just like the model's, so that counts only together with its markers.
        if role == "written" or (pieces and role != "answer"):
            pieces.update(set(_passages(original)) - public)
        secrets |= dict.fromkeys(pieces, "hidden tests" if role == "test" else "model answers")
    return secrets


def _passages(text: str) -> Iterator[str]:
    words = _WORD.findall(text)
    return (" ".join(words[n : n + _PASSAGE]) for n in range(len(words) - _PASSAGE + 1))


def _marked_regions(text: str) -> Iterator[str]:
    """The words from each opening marker to the next marker, however few they are."""
    for marker, region in zip(_MARKER.findall(text), _MARKER.split(text)[1:], strict=True):
        if marker.startswith("BEGIN"):
            yield " ".join([marker, *_WORD.findall(region)])
