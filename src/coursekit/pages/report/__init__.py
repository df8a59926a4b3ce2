"""The class report: who needs attention, and what to teach again.

``files`` writes it, ``class_marks`` reads the marks once, and ``page`` puts the sections together.
To add a section:

1. Write a module here with a function ``section(marks: ClassMarks) -> Markup``.
2. Write its template, under the same name, in ``templates/report/``.
3. Add the function to ``SECTIONS`` in ``page``.
"""
