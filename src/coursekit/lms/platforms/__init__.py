"""What is particular to each LMS, under its own name.

To add an LMS, write a subclass of ``base.Platform`` in a new file here, and add it to PLATFORMS.
"""

from coursekit.lms.platforms.base import Platform
from coursekit.lms.platforms.canvas import Canvas
from coursekit.lms.platforms.moodle import Moodle

# A download is offered to each in this order, and a sheet in the reverse one. Moodle's file names
# are unmistakable, but its translated worksheets are known only by their shape.
PLATFORMS: dict[str, Platform] = {platform.key: platform for platform in (Moodle(), Canvas())}
