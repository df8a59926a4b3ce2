"""Workbooks for markers who cannot reach the machine: split the answers, and take the marks in."""
