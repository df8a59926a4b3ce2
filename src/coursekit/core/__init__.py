"""What every other package builds on: the course folder, its settings, files and errors."""
