"""Grade one submission. Plain data goes in and plain data comes out.

Nothing here opens the course folder or the gradebook, so it can all run on another machine.
"""
