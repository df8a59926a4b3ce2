"""Compare people's names, and make student ids from them."""

import re
import unicodedata

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def name_words(name: str) -> frozenset[str]:
    """Reduce a name to its words, without the case or the punctuation that file names lose."""
    name = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    letters = "".join(c for c in name if c.isspace() or is_letter(c))
    return frozenset(letters.split())


def same_name(one: str, other: str) -> bool:
    """Say whether two names agree. A download may add a login or a middle name, or give none."""
    return name_words(one) <= name_words(other) or name_words(other) <= name_words(one)


def safe_id(name: str) -> str:
    """Make an id that is readable in any script, and harmless in a path, a pattern or a URL."""
    name = unicodedata.normalize("NFKC", name).replace("'", "").replace("’", "")
    name = "".join(c if is_letter(c) or c in "._@" else "-" for c in name)
    name = re.sub(r"-+", "-", name).replace(".-", "-")
    name = name.lstrip("-.")[:40].rstrip("-.") or "student"
    return f"student-{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def is_letter(character: str) -> bool:
    """Say whether this is a letter or digit of any script, or a sign that writes a vowel."""
    return unicodedata.category(character)[0] in "LMN"
