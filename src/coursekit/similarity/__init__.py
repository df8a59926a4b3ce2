"""Find pairs of submissions that have more in common than is usual in their class.

``work`` reads the answers, and ``tokens`` and ``fragments`` reduce them to what a disguise leaves
alone. ``overlap`` measures what the answers to one question share, and ``pairs`` ranks the pairs of
students. ``comparison`` does all of that for an assignment, and remembers the outcome. Nothing here
writes to the gradebook.
"""
