"""What reading gives for each record of a file: a `Record`, or a `Broken` that says why not."""

from dataclasses import dataclass

from kg.records import Paper


@dataclass(frozen=True, slots=True)
class Record:
    """A paper as one file gives it. `format`, `raw` and `context` suffice to read it again."""

    paper: Paper
    format: str = ""
    raw: str = ""
    file: str = ""
    place: str = ""  # such as "line 12" or "row 3"
    context: str = ""  # JSON of what applies from outside `raw`, such as a heading's year
    arxiv: str = ""  # with its version where the source has one: "2106.09685v2"
    warning: str = ""  # what could not be read, in a record that is otherwise whole
    guessed_encoding: str = ""  # of its file, unless that was certain or given


@dataclass(frozen=True, slots=True)
class Broken:
    """A record that gave no paper, or, with no place, a whole file of a folder or an archive."""

    file: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.file, self.place)))}: {self.reason}"
