"""The code that runs inside a kernel. Of coursekit, it imports only the protocol."""
