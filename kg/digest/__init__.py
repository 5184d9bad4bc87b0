"""`kg digest`, and the opening section of trends.html: what is new among the papers."""
