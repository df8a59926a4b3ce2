"""Make a handout from the real course, and install it as a student would."""

import os
import subprocess
import sys
from zipfile import ZipFile

from coursekit.commands.handout import write_handout
from coursekit.core.course import Course


def unzipped_handout(root, folder):
    write_handout(Course.open(root), folder / "handout.zip")
    with ZipFile(folder / "handout.zip") as archive:
        archive.extractall(folder)
    return folder / "outliers"


def install_handout(handout, target):
    """Return the environment variables that put the installed handout before the checkout."""
    options = "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", target
    subprocess.run([sys.executable, "-m", "pip", "install", *options, handout], check=True)
    (target / "coursekit.py").write_text("raise ImportError('students have no coursekit')")
    return {"PYTHONPATH": os.fspath(target), "JUPYTER_CONFIG_PATH": str(target / "etc/jupyter")}
