"""Each student's feedback: one page for each notebook, to read offline.

``page`` decides what a page shows, and ``files`` writes the pages of a class into feedback/.
"""
