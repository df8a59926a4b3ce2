"""The handout: all that a student needs, and nothing that gives an answer away."""
