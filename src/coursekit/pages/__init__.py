"""The pages that people read: each student's feedback and the class report.

``feedback`` and ``report`` each make one kind of page, from the templates in the folder of the same
name under ``templates/``. The modules beside them hold what both need.
"""
