"""Lead nbgrader's own commands and formgrader's buttons into coursekit.

A class folder's nbgrader_config.py names these four classes. nbgrader loads ``ReleaseFeedback``
before it shows any submission, which is our moment to mend formgrader.
"""

from coursekit.hooks.converters import FeedbackExporter, GradingExporter, ReleaseExporter
from coursekit.hooks.exchange import ReleaseFeedback
from coursekit.hooks.formgrader import mend_formgrader

__all__ = ["FeedbackExporter", "GradingExporter", "ReleaseExporter", "ReleaseFeedback"]

mend_formgrader()
