"""Read the dates that an instructor types, and write dates for people to read."""

import re
from datetime import UTC, datetime, time
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from coursekit.core.errors import CourseError

_WRITTEN = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T](\d\d?:\d\d(?::\d\d)?))?")
_END_OF_DAY = time(23, 59, 59)


def named_zone(name: str) -> ZoneInfo:
    """A zone such as Europe/Paris. One such as EST is refused, since it ignores summer time."""
    names = [zone for zone in available_timezones() if "/" in zone or zone == "UTC"]
    known = {zone.casefold(): zone for zone in sorted(names) if not zone.startswith("Etc/")}
    wanted = name.strip().replace(" ", "_").casefold()
    if wanted in known:
        return ZoneInfo(known[wanted])
    cities = [key for key in known if key.endswith(f"/{wanted}")]
    close = cities or get_close_matches(wanted, known, n=1, cutoff=0.8)
    advice = f"Did you mean {known[close[0]]}?" if close else "Name one like America/New_York."
    raise CourseError(f"{name!r} is not the name of a time zone. {advice}")


def read_deadline(text: str, zone: ZoneInfo) -> datetime:
    """The moment that a date and a time name in a zone. A date alone, or 23:59, ends that day."""
    try:
        if not (parts := _WRITTEN.fullmatch(text.strip())):
            raise ValueError('write it as 2030-01-31 or "2030-01-31 17:00"')
        clock = _END_OF_DAY
        if parts[2] not in (None, "23:59"):
            clock = time.fromisoformat(parts[2] if parts[2][2] == ":" else f"0{parts[2]}")
        moment = datetime.combine(datetime.fromisoformat(parts[1]), clock, zone)
        if not 1970 < moment.year < 3000:
            raise ValueError("look at the year")
    except ValueError as error:
        raise CourseError(f"{text!r} is not a date: {error}.") from error
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise CourseError(f"The clocks in {zone} skip or repeat {text}. Choose another time.")
    return moment


def for_nbgrader(moment: datetime) -> datetime:
    """A moment as nbgrader stores it: in UTC, with no zone attached."""
    return moment.astimezone(UTC).replace(tzinfo=None)


def written(moment: datetime) -> str:
    """A moment with its weekday, which shows up a slip in the date, and its zone."""
    return f"{moment:%a %Y-%m-%d %H:%M} {moment.tzinfo}"
