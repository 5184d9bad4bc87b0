"""A venue's name, out of a citation, an OpenReview id or Crossref's list of containers."""

import re

_DATABASES = frozenset(
    "med pmc ppr medline pubmed embase scopus wos webofscience crossref openalex googlescholar "
    "semanticscholar dblp cnki manual".split()
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_YEAR = r"(?:19|20)\d\d"
# Where the name ends and the volume, the pages or the date begin.
_NUMBERS = re.compile(
    rf"[.,;]? (?:\({_YEAR}\) ?[\d(.]|\d+ ?\([^()]{{1,20}}\) ?[:,(]|\d+:\w*\d|[Vv]ol\b\.? ?\d"
    rf"|{_YEAR}[\w -]{{0,12}}; ?\d|(?:{_MONTH} ?)?{_YEAR}, Vol|\(no pagination\)|Conference: "
    r"|Date of Publication: )"
)
_DATE = re.compile(
    rf"Date of Publication: ([\w ]+)|(?<![\w:(-])((?:{_MONTH} ?(?:\d\d?, )?)?{_YEAR}"
    rf"(?: {_MONTH}(?: \d\d?\b)?)?)(?![\d(:-])|\(((?:{_MONTH} )?{_YEAR})\)"
)
_OUTCOMES = {"reject": "Rejected from", "withdraw": "Withdrawn from", "": "Submitted to"}
_UNACCEPTED = re.compile(r"reject|withdraw|submi[st]|under.review|decision.pending", re.IGNORECASE)
_SERIES = re.compile(
    r"lecture notes|\bseries\b|^(?:communications in|studies in|methods in|springer|ifip|smart inn)"
    r"|^advances in (?:intelligent systems|experimental medicine)",
    re.IGNORECASE,
)


def in_source(source: str) -> tuple[str, str]:
    """Returns the venue and the date in a field called "source".

    That may be a citation, as in "Maps. 4(2):10-19, 2023 Mar.", or only the name of a database.
    """
    if re.sub(r"[\W_]", "", source.lower()) in _DATABASES:
        return "", ""
    if not (numbers := _NUMBERS.search(source[:1000])):
        return source, ""
    dates = list(_DATE.finditer(source[numbers.start() : 1000]))
    return source[: numbers.start()], dates[-1][dates[-1].lastindex or 0] if dates else ""


def of_openreview(venue_id: str, label: str = "", decision: str = "") -> str:
    """Returns "ICLR" for an accepted paper, and the like of "Rejected from ICLR" for any other.

    `label` is the venue as the site shows it. In version 1 of the API, all submissions share one
    `venue_id`, and only the label or the decision tells them apart.
    """
    is_address = "/" in venue_id or venue_id.isalpha()  # and not a number in someone's own table
    if not is_address or venue_id.lower().startswith(("dblp.org", "openreview.net")):
        return re.sub(r"(?: \(\d+\))? (?:19|20)\d\d$", "", label)  # imported from elsewhere
    parts = venue_id.split("/")
    if "." in parts[0]:  # "ICLR.cc/2024" names its venue in the host, "aclweb.org/ACL" after it
        names_venue = len(parts) == 1 or parts[1].isdigit()
        parts = [parts[0].partition(".")[0], *parts[1:]] if names_venue else parts[1:]
    parts = parts[: parts.index("Track")] if "Track" in parts[1:] else parts
    skipped = (
        r"\d{4}|conference|paper|\w*_track|\w*submissions?|rejected|desk_rejected|under_review"
    )
    kept = (part for part in parts if not re.fullmatch(skipped, part, re.IGNORECASE))
    name = " ".join(kept).replace("_", " ").removesuffix(" Decision Pending")
    status = f"{venue_id} {decision or label}".lower()
    if not _UNACCEPTED.search(status.replace("submission", "") if "accept" in status else status):
        return name
    return next(f"{words} {name}" for word, words in _OUTCOMES.items() if word in status)


def of_crossref(containers: list[str], kind: str) -> str:
    """Returns the volume, where Crossref names both it and its series, in either order."""
    volumes = [name for name in containers if not _SERIES.search(name)] or containers
    return volumes[0 if kind == "journal-article" else -1] if volumes else ""
