"""The digest as HTML that needs no script."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kg.digest.layout import CAVEAT, news_sections, topic_sections
from kg.digest.records import Digest
from kg.view.bundle import digest as checksum

_WEB = Path(__file__).parent / "web"
_REPORT_STYLES = _WEB.parent.parent / "trends" / "page" / "report.css"


def digest_html(digest: Digest) -> str:
    styles = _REPORT_STYLES.read_text(encoding="utf-8") + digest_styles()
    return render("digest.html", digest, styles=styles, checksum=checksum(styles), caveat=CAVEAT)


def digest_styles() -> str:
    return (_WEB / "digest.css").read_text(encoding="utf-8")


def render(template: str, digest: Digest, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(_WEB),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    topics, news = topic_sections(digest), news_sections(digest)
    return environment.get_template(template).render(
        values, digest=digest, topics=topics, news=news
    )
