"""The text of `kg show`, `kg review` and `kg path`, made from a snapshot."""
