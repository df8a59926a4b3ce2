"""Tools for whoever writes an assignment: prove its tests, and simulate a class."""
