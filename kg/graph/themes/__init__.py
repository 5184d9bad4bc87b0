"""Themes: groups of papers on one subject, each with the entities most at home in it."""
