"""The records of answers as text for people."""
