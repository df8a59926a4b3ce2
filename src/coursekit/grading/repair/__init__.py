"""Turn a student's files into the notebook that is run.

`choose` picks the student's notebook among their files, with the help of `versions` and
`other_files`. `match` works out which of the instructor's cells (slots) each of its cells began as.
`rebuild` then runs the repairs: start there to add one. Nothing here runs a student's code.
"""
