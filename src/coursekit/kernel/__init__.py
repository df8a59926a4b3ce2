"""Run cells in IPython processes of their own, called kernels.

``host`` is the grader's side, ``guest`` runs inside the kernels, and ``protocol`` is all that they
share. A kernel talks over inherited socket pairs instead of ZeroMQ: that needs no threads and no
start-up wait, and lets the sandbox refuse every other socket.
"""
