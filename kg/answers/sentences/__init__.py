"""The sentences of abstracts as answers: which say something, and which say the same."""
