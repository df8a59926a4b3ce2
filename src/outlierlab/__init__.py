"""What the course's notebooks import: data sets, plot style, sliders and checks."""

from outlierlab.versions import match_the_grader

match_the_grader()
