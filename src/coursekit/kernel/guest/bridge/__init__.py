"""The bridge over which the judge calls the student's code.

The judge sends pickles, since the student's process has nothing to protect from it. The student's
process answers in a closed format: data by value, and a number for anything else. The judge holds
a stand-in for each such number. It never unpickles or runs anything that comes back.

- ``wire`` frames the messages.
- ``encode`` and ``decode`` are the two halves of the closed format.
- ``stand_in``, ``errors`` and ``changes`` rebuild objects, exceptions and changed arguments.
- ``student_end`` and ``judge_end`` hold the conversation.
"""
