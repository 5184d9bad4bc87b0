"""Topics: the one way from what a user types to a set of papers, for every command."""
