"""Print the lists that collecting and exporting leave for the instructor."""

from coursekit.core.terminal import say
from coursekit.lms.remarks import Remarks


def show_remarks(title: str, remarks: Remarks, style: str = "") -> None:
    """Print each reason under the title, with its subjects. An empty list prints nothing."""
    if remarks:
        say(f"\n{title}", f"bold {style}")
    for reason, subjects in remarks.by_reason.items():
        say(f"  {reason[0].upper()}{reason[1:]} ({len(subjects)}):", style)
        say("\n".join(f"    {subject}" for subject in subjects))
