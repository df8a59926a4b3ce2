"""Make nbgrader's Validate show the list before handing in, whichever folder it starts in.

Every Jupyter program reads this file. It is not named nbgrader_config.py, since installing it
would then replace a class server's own settings.
"""

import sys

if "nbgrader.validator" in sys.modules:
    import outlierlab_validate

    outlierlab_validate.install()
