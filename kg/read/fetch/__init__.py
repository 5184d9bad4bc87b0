"""Asking the services for papers. Their replies go to the same readers as files do."""
