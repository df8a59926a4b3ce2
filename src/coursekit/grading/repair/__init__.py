"""From a student's files to the notebook that is run: choose, match, rebuild, hoist."""
