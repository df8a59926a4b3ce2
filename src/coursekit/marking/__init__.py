"""Marking by hand, one question at a time: in a page, or in workbooks that markers take away."""
