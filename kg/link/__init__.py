"""From the names in single papers to the nodes of one graph."""
