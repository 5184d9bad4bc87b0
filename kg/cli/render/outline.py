"""An outline as text, Markdown, LaTeX or JSON."""

import json
from collections.abc import Iterator

from kg.answers.outline.tree import Outline, OutlinePaper, own_papers, paper_count, subtopics
from kg.cli.render.outline_figure import svg_tree
from kg.cli.render.related_work import cited
from kg.export.latex import OPENING, closing, latex_text
from kg.export.table import markdown_text
from kg.words import counted, one_line

_SECTIONS = ("section", "subsection", "subsubsection", "paragraph")


def outline_lines(
    outline: Outline, format: str, limit: int, bibliography: str = ""
) -> Iterator[str]:
    """Yields the outline, with up to `limit` papers in each branch; JSON always has all."""
    if format == "json":
        yield json.dumps(outline, ensure_ascii=False, indent=1) + "\n"
    elif format == "svg":
        yield svg_tree(outline, limit)
    elif format == "latex":
        yield f"% An outline by kg. Compiles by itself, or with \\input.\n{OPENING}"
        yield from _latex(outline, limit, 0)
        yield closing(bibliography)
    elif format == "markdown":
        yield "<!-- An outline by kg -->\n"
        yield from _markdown(outline, limit, 1)
    else:
        size = counted(paper_count(outline), "paper")
        yield f"{one_line(outline['label'])}: an outline of {size}\n"
        yield from _text(outline, limit, "")


def _listed(branch: Outline, limit: int) -> tuple[list[OutlinePaper], str]:
    """Returns the branch's own papers that are shown, and what to say of the others."""
    papers = own_papers(branch)
    cut = len(papers[limit:]) if limit else 0
    return papers[: limit or None], f"and {cut:,} more" if cut else ""


def _text(branch: Outline, limit: int, indent: str) -> Iterator[str]:
    papers, more = _listed(branch, limit)
    lines = [*map(_line, papers), *filter(None, [more and f"{more} (--limit 0 lists them)"])]
    below = subtopics(branch)
    for line in lines:
        yield f"{indent}{'│ ' if below else ''}{one_line(line)}\n"
    for child in below:
        is_last = child is below[-1]
        heading = f"{one_line(child['label'])} ({paper_count(child):,})"
        yield f"{indent}{'└─' if is_last else '├─'} {heading}\n"
        yield from _text(child, limit, indent + ("     " if is_last else "│    "))


def _telling(paper: OutlinePaper) -> OutlinePaper:
    """Returns the paper with its contribution for a title, if it has only a stand-in for one."""
    if not paper["has_title"] and paper["contribution"]:
        return {**paper, "title": f"“{paper['contribution']}”"}
    return paper


def _line(paper: OutlinePaper) -> str:
    title, method = _telling(paper)["title"], paper["method"]
    line = title if not method or title.startswith(method) else f"{method} — {title}"
    return f"{line} ({paper['year']})" if paper["year"] else line


def _markdown(branch: Outline, limit: int, level: int) -> Iterator[str]:
    yield f"\n{'#' * level} {markdown_text(branch['label'])} ({paper_count(branch):,})\n"
    papers, more = _listed(branch, limit)
    yield "\n" * bool(papers)
    for paper in papers:
        method = f"**{markdown_text(paper['method'])}.** " if paper["method"] else ""
        yield f"- {method}{markdown_text(cited(_telling(paper)))}\n"
    yield f"- {more}\n" * bool(more)
    for child in subtopics(branch):
        yield from _markdown(child, limit, level + 1)


def _latex(branch: Outline, limit: int, level: int) -> Iterator[str]:
    size = counted(paper_count(branch), "paper")
    yield f"\n\\{_SECTIONS[level]}{{{latex_text(branch['label'])}}} % {size}\n"
    papers, more = _listed(branch, limit)
    yield "\\begin{itemize}\n" * bool(papers)
    for paper in papers:
        method = f"\\textbf{{{latex_text(paper['method'])}.}} " if paper["method"] else ""
        source = cited(_telling(paper))
        in_full = source._replace(short_text=source.text)
        yield f"  \\item {method}{latex_text(in_full)}\n"
    yield f"  \\item {more}\n" * bool(more) + "\\end{itemize}\n" * bool(papers)
    for child in subtopics(branch):
        yield from _latex(child, limit, level + 1)
