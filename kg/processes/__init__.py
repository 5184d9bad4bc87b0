"""Calls in a process of their own, for work that may crash or must be stopped."""
