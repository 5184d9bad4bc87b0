"""The user's `corrections.toml`, read and applied."""
