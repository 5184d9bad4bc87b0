import logging
import sys
from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Format, FormatOption, Limit
from kg.cli.terminal import warn_if_cut
from kg.folder import GraphFolder
from kg.settings import DEFAULT_BASE
from kg.words import counted, shell_word

log = logging.getLogger(__name__)


def _question_names() -> list[str]:
    from kg.answers.questions import questions

    return [question.name for question in questions()]


def ask(
    question: Annotated[
        str | None,
        typer.Argument(
            metavar="[QUESTION]",
            help="A name from the list that `kg ask` prints.",
            autocompletion=_question_names,
        ),
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]", help="A name with its family, or topics, as the list says."
        ),
    ] = None,
    limit: Limit = 20,
    format: FormatOption = Format.table,
    sparql: Annotated[
        bool, typer.Option("--sparql", help="Print the query, and do not run it.")
    ] = False,
    exact: filters.Exact = False,
    start: filters.Start = None,
    end: filters.End = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Answer a ready-made question, or list them.

    Each answer cites its paper and its sentence.

    \b
    Examples:
      kg ask
      kg ask methods "machine translation"
      kg ask gaps "question answering"
      kg ask results ImageNet
      kg ask outperforms BERT --format csv --limit 0
      kg ask builds-on Transformer --sparql
    """
    from kg.answers.ask import ask, query_for
    from kg.answers.questions import question_named, questions
    from kg.cli.render.answer import print_answer, print_questions

    if question is None:
        return print_questions(questions(), format)
    subject = filters.subject_of(
        words, exact, start=start, end=end, venue=venue, category=category, author=author
    )
    asked, folder, name = question_named(question), GraphFolder(dir), subject.text
    if sparql and not name and not folder.current_if_any():
        return print(asked.sparql(DEFAULT_BASE, limit=limit), end="")
    if sparql:
        return print(query_for(folder.current(), asked, subject, limit), end="")
    if asked.needs_name and not name:
        raise typer.BadParameter(f"give one, as in: kg ask {asked.usage}", param_hint="NAME")

    answer = ask(folder.current(), asked, subject, limit)
    topic = answer.topic and answer.topic["label"]
    log.info("%s%s", asked.asks, f"  ({answer.about})" if answer.about else "")
    print_answer(answer, format, whole_lists=not limit)
    sys.stdout.flush()
    show = topic and f" See `kg show {shell_word(topic)}{folder.as_option()}`."
    if answer.unsure:
        log.warning("Left out as too unsure: %s.%s", counted(answer.unsure, "more relation"), show)
    elif not answer:
        log.info("The abstracts in this graph give no answer.%s", show or "")
    return warn_if_cut(len(answer), answer.total)
