"""Limits on input, each far above real use. docs/formats.md lists them."""

RECORD_CHARACTERS = 8_000_000
ABSTRACT_CHARACTERS = 100_000
FIELD_CHARACTERS = 5_000  # a title, a venue, an id, one author
NESTING = 100  # of JSON and XML
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 100_000
EXPANSION = 250  # bytes out of an archive for each byte of it
EXPANSION_FLOOR = 32_000_000  # bytes that any archive may hold
OFFICE_BYTES = 200_000_000  # of a part of a workbook or a Word file that is held in memory
PDF_PAGE_CHARACTERS = 100_000
PDF_SECONDS = 20  # for the first pages of one file
PDF_MEGABYTES = 2_000

TOO_LARGE = f"the record is longer than the limit of {RECORD_CHARACTERS:,} characters"
TOO_DEEP = f"the record is nested deeper than the limit of {NESTING} levels"
ABSTRACT_TOO_LONG = f"its abstract is longer than the limit of {ABSTRACT_CHARACTERS:,} characters"
