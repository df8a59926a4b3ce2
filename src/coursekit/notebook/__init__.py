"""Notebooks as data: reading them, analysing their code, and showing their text safely."""
