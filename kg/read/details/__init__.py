"""What records say beside their text: of authors, institutions, keywords and citations."""
