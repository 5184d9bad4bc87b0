"""What each entity is a version, a kind or a part of."""
