"""The instructor's `course` command: a thin layer on nbgrader."""
