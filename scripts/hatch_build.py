"""Build hook: a wheel has no checkout beside it, so it carries the course and the data."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # it reads the checkout, and a copy would go stale
        root = Path(self.root)
        sys.path.insert(0, str(root / "src"))
        from coursekit.commands.init import course_files

        packed = build_data["force_include"]
        for path in course_files(root):
            name = path.relative_to(root).as_posix()
            packed[name] = f"coursekit/template/{name}"
        packed["data"] = "outlierlab/data"
