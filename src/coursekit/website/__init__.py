"""Build the course as a static website, from what the students' handout holds.

``sources`` chooses the pages and ``front_page`` lists them. ``render`` turns them into HTML with
Sphinx, helped by ``extension``. ``folder`` puts the result in place.
"""
