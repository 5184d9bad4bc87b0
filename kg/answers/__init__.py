"""Answers without SPARQL: the ready-made questions, and the related-work table."""
