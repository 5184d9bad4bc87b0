"""How an extraction says that the extractor crashed on its text."""

from kg.records import Extraction

_FAILED = "extraction failed: "


def failure(cause: str) -> Extraction:
    return Extraction(skipped=_FAILED + cause.encode(errors="replace").decode())


def has_failed(extraction: Extraction) -> bool:
    """Tells a crash, which may pass and is worth another try, from a text that was declined."""
    return (extraction.skipped or "").startswith(_FAILED)
