import pytest

from coursekit.commands.site import write_site
from coursekit.core.course import Course
from tiny import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real course's website, built once."""
    folder = tmp_path_factory.mktemp("web") / "course"
    write_site(Course.open(ROOT), folder)
    return folder
