"""The concepts of a field, with their synonyms and their hierarchy."""
