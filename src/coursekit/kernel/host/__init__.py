"""The grader's side of a kernel: it starts the process, watches it and ends it."""
