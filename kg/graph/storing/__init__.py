"""Writes a graph to its snapshot, in steps that change only the rows which differ."""
