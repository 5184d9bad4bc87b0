"""What a build stores and all later stages read."""
