"""The names in each paper, taken apart and grouped by wording."""
