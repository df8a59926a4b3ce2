"""The round trip with Canvas or Moodle: submissions in, marks out."""
