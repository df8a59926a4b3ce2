"""Put people's names in the order in which a reader looks for them."""

import re
import unicodedata

# Unicode does not take ø, ł or æ apart, but its name for each gives the plain letters.
_LATIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})\b")


def sort_key(name: str) -> str:
    """A name in lower case and without accents, so that Émile stands next to Emil."""
    letters = []
    for character in unicodedata.normalize("NFKD", name).casefold():
        if unicodedata.category(character) in ("Mn", "Cf"):
            continue  # an accent, or a sign that sets the direction of writing
        latin = _LATIN.match(unicodedata.name(character, ""))
        letters.append(latin[1].lower() if latin else character)
    return "".join(letters)
