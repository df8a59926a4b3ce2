"""Find the pictures that a Markdown cell takes from files beside its notebook."""

from base64 import b64encode
from collections.abc import Mapping
from mimetypes import guess_type
from pathlib import PurePosixPath

from coursekit.core.settings import MB
from coursekit.notebook.markdown import picture_addresses
from coursekit.notebook.sanitise import IMAGE_TYPES

MOST_BYTES = 10 * MB  # for all the pictures of one notebook


def pictures_beside(
    sources: list[str], files: Mapping[str, bytes]
) -> list[dict[str, dict[str, str]]]:
    """For each Markdown text, the pictures that it shows from ``files``, as cell attachments.

    Each is attached under the address that the text gives it, where ``render_markdown`` finds it.
    """
    room = MOST_BYTES
    found = []
    for source in sources:
        attachments = {}
        for address in picture_addresses(source):
            name = _file_meant(address, files)
            kind = guess_type(name)[0]
            if kind in IMAGE_TYPES and len(files[name]) <= room:
                room -= len(files[name])
                attachments[address] = {kind: b64encode(files[name]).decode()}
        found.append(attachments)
    return found


def _file_meant(address: str, files: Mapping[str, bytes]) -> str:
    """The file at this address or, since uploads lose their folders, the only one of its name."""
    path = PurePosixPath(address.replace("\\", "/"))
    if str(path) in files:
        return str(path)
    namesakes = [name for name in files if PurePosixPath(name).name.lower() == path.name.lower()]
    return namesakes[0] if len(namesakes) == 1 else ""
