"""What is particular to each LMS, in one file each.

To add an LMS, write a subclass of ``base.Platform`` in a new file here, and add it to PLATFORMS.
"""

from coursekit.lms.platforms.base import Platform
from coursekit.lms.platforms.canvas import Canvas
from coursekit.lms.platforms.moodle import Moodle

# A download is offered to each in this order, so the most distinctive file names come first.
PLATFORMS: dict[str, Platform] = {platform.key: platform for platform in (Moodle(), Canvas())}
