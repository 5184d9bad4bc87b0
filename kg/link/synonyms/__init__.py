"""Which different wordings are one name."""
