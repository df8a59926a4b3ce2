"""What the course's notebooks import: data sets, plot style, sliders and checks."""
