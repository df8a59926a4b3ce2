"""The round trip with a learning management system (LMS): submissions in, marks out.

``collect`` brings work in. It lists a ``download``, sorts the files into one ``hand_in`` for each
person, settles each one's ``identity``, and leaves the rest to ``filing``.

``fill_sheet`` takes marks out. It reads the LMS's ``sheet``, finds the ``mark_column``, and gets
each mark's row from ``pairing``. ``plain_csv`` writes marks where there is no sheet.

What is particular to one LMS is in ``platforms``. The id of anonymous work begins with "anon_".
"""
