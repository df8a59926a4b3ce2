"""Each student's feedback, to read offline.

``content`` decides what a student is told about one notebook. ``page`` sets that as HTML, and
``notebook`` as a notebook. ``files`` keeps a class's pages in feedback/ up to date.
"""
