"""Run one submission's cells in an IPython process of its own.

The grader uses ``launch`` and ``watch``. ``parent`` is the warm process that kernels are forked
from, and the other modules run inside a kernel. A kernel talks over one inherited socket pair
instead of ZeroMQ: that needs no threads and no start-up wait, and lets the sandbox refuse every
other socket.
"""
