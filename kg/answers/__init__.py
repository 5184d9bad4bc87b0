"""Answers as typed records, which the command line, JSON and the Python API all give."""
