"""Lead nbgrader's own commands and formgrader's buttons into coursekit.

A class folder's nbgrader_config.py imports this package, and names classes from it. An older
one only names them, and nbgrader then loads the package when it first needs one.
"""

from coursekit.hooks.converters import (
    FallbackExporter,
    FeedbackExporter,
    GradingExporter,
    ReleaseExporter,
    take_over_converters,
)
from coursekit.hooks.exchange import ReleaseFeedback
from coursekit.hooks.export import take_over_export
from coursekit.hooks.formgrader import mend_formgrader

__all__ = [
    "FallbackExporter",
    "FeedbackExporter",
    "GradingExporter",
    "ReleaseExporter",
    "ReleaseFeedback",
]

take_over_converters()
take_over_export()
mend_formgrader()
