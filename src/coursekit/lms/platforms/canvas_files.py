"""Read the file names in Canvas's "Download Submissions": NAME_[LATE_]USER_ATTACHMENT_FILE."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from coursekit.core.files import UPLOAD_ORDER
from coursekit.lms.download import File
from coursekit.lms.hand_in import EARLIER, HandIn, Sorting, original_stem
from coursekit.lms.names import is_letter

KEY = "canvas"
_AFTER_NAME = re.compile(
    r"(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+|[1-9][0-9]{0,19})_"
    r"(?:(?P<attachment>[1-9][0-9]{0,19})_(?P<file>.+)|(?P<page>text\.html|link\.html))"
)
# Canvas takes these out of a person's name, or writes them in lower case.
_NEVER_IN_NAME = re.compile(r"[\s.]|_\d+_|LATE(_|$)")
_SECOND_UPLOAD = re.compile(r"-\d\d?(?=\.[^.]+$)")


@dataclass(frozen=True)
class Upload:
    """One reading of a file's name."""

    file: File
    person: str
    late: bool
    user: str
    attachment: int  # grows with each upload to the site; 0 for typed text or a link
    name: str  # the student's own name for the file


def sort_uploads(files: list[File], sorting: Sorting) -> list[HandIn] | None:
    """Sort files by user, or return None if they are not named as Canvas names them."""
    readings = {file: found for file in files if (found := _readings(file))}
    # A name such as lab_1_2_final.ipynb in each student's folder only looks like Canvas's.
    users = {upload.user for found in readings.values() for upload in found}
    folders = {file.path.parent for file in readings}
    notebook_count = sum(file.is_notebook for file in files)
    if not readings or 2 * len(readings) < notebook_count or len(users) < len(folders):
        return None
    for file in files:
        if file not in readings:
            sorting.unplaced.add(str(file.path), "not named as Canvas names a student's file")
    by_user = defaultdict(list)
    for upload in sorted(_settled(list(readings.values()), sorting), key=lambda u: -u.attachment):
        by_user[upload.user].append(upload)
    hand_ins = []
    for user, uploads in by_user.items():
        if len({upload.person for upload in uploads}) == 1:
            hand_ins.append(_hand_in(uploads, sorting.notebooks))
            continue
        for upload in uploads:
            sorting.unplaced.add(
                str(upload.file.path),
                f"one Canvas id, {user}, comes with several names: collect each download by "
                "itself, or name each file after its student alone",
            )
    return sorted(hand_ins, key=str)


def name_in_files(name: str) -> str:
    """Write a name as Canvas does in a download, so that "Roe, Jo" becomes "roejo"."""
    name = re.sub(r"_(\d+)_", r"\1", unicodedata.normalize("NFC", name)).lower()
    return "".join(c for c in name if is_letter(c) or c == "_")


def _readings(file: File) -> list[Upload]:
    """Every way to split a name. team_1_40_900_A has two, as a name may end in digits."""
    text = file.path.name
    unnamed = _reading(file, "", text)
    if unnamed and unnamed.user.startswith("anon_"):
        return [unnamed]
    found = []
    for underscore in re.finditer("_", text):
        person, rest = text[: underscore.start()], text[underscore.end() :]
        if _NEVER_IN_NAME.search(person):
            break
        if upload := _reading(file, person, rest):
            found.append(upload)
    return found or ([unnamed] if unnamed else [])


def _reading(file: File, person: str, rest: str) -> Upload | None:
    match = _AFTER_NAME.fullmatch(rest)
    if not match:
        return None
    return Upload(
        file,
        person=unicodedata.normalize("NFC", person),
        late=bool(match["late"]),
        user=match["user"],
        attachment=int(match["attachment"] or 0),
        name=match["file"] or match["page"],
    )


def _settled(readings: list[list[Upload]], sorting: Sorting) -> list[Upload]:
    """Choose one reading for each file, or list the file as unplaced."""
    settled, unclear = [], []
    for options in readings:
        if upload := _plain_reading(options, sorting):
            settled.append(upload)
        else:
            unclear.append(options)
    attachments = _near([upload.attachment for upload in settled if upload.attachment])
    users = _near([int(upload.user) for upload in settled if upload.user.isdecimal()])
    for options in unclear:
        likely = [upload for upload in options if upload.attachment in attachments]
        if len(likely) > 1:
            likely = [upload for upload in likely if int(upload.user) in users]
        path = options[0].file.path
        if len(likely) == 1:
            settled.append(likely[0])
            reason = "the name has two readings; the one with ids like the others' was taken"
            sorting.remarks.add(f"{path}: user {likely[0].user}", f"{reason} (--sheet would tell)")
        else:
            candidates = " or ".join(upload.user for upload in options)
            reason = "the name has two readings: collect with --sheet and a fresh gradebook export"
            sorting.unplaced.add(f"{path}: user {candidates}", reason)
    return settled


def _plain_reading(options: list[Upload], sorting: Sorting) -> Upload | None:
    """The reading that needs no comparison with the rest of the download, if there is one."""
    if len(options) == 1:
        return options[0]
    known = [upload for upload in options if upload.user in sorting.names]
    for upload in known:
        if name_in_files(sorting.names[upload.user]) == name_in_files(upload.person):
            return upload
    # The digits are then the start of the assignment's own name, as in 1_intro.ipynb.
    if original_stem(options[0].name, sorting.notebooks) in sorting.notebooks:
        return options[0]
    return None


def _near(ids: list[int]) -> range:
    """The ids of about this size. Canvas counts upward, so one class's ids are alike."""
    return range(min(ids) // 2, max(ids) * 2) if ids else range(0)


def _hand_in(uploads: list[Upload], notebooks: set[str]) -> HandIn:
    """Gather one user's uploads, which come newest first."""
    newest = uploads[0]
    hand_in = HandIn(
        KEY,
        newest.user,
        newest.person,
        late=newest.late,
        recency=newest.attachment,
        anonymous=newest.user.startswith("anon_"),
    )
    unnumbered = Counter(_SECOND_UPLOAD.sub("", upload.name) for upload in uploads)
    seen, notebook_order = set(), []
    for upload in uploads:
        name, first_name = _names(upload.name, notebooks)
        is_replaced = first_name in seen
        seen.add(first_name)
        kept = hand_in.add(EARLIER + upload.file.path.name if is_replaced else name, upload.file)
        plain_name = _SECOND_UPLOAD.sub("", name)
        if upload.file.is_notebook:
            notebook_order.append(kept)
            if not is_replaced:
                hand_in.uploads[kept] = upload.attachment
        elif plain_name != name and unnumbered[plain_name] == 1:
            # The number may be Canvas's or the student's, so the file answers to both names.
            hand_in.add(plain_name, upload.file)
    if len(notebook_order) > len(notebooks):
        text = "".join(f"{name}\n" for name in notebook_order).encode(errors="replace")
        hand_in.files[UPLOAD_ORDER] = File(PurePosixPath(UPLOAD_ORDER), len(text), lambda: text)
    return hand_in


def _names(name: str, notebooks: set[str]) -> tuple[str, str]:
    """The name to keep a file under, and the name that its first upload would have had."""
    if name.endswith(".py"):
        module = _SECOND_UPLOAD.sub("", name)  # helper-1.py cannot be imported
        return module, module
    if not name.endswith(".ipynb"):
        return name, name
    stem = original_stem(name, notebooks)
    first_name = f"{stem}.ipynb"
    return first_name if stem in notebooks else name, first_name
