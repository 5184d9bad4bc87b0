"""An explorer as a notebook shows it."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

from kg.export.destination import destination
from kg.folder import GraphFolder


@dataclass(frozen=True, repr=False)
class InlineView:
    """Shows itself when it ends a notebook cell. `html` is the whole page."""

    html: str
    folder: GraphFolder
    height: int = 640

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the page to a file that opens in any browser."""
        with destination(Path(path), "page", self.folder) as file:
            file.write(self.html.encode())

    def _repr_html_(self) -> str:
        # The sandbox keeps the page and the notebook out of each other's reach.
        allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
        return (
            f'<iframe title="Knowledge graph explorer" sandbox="{allowed}" allow="fullscreen" '
            f'style="width:100%;height:{self.height}px;border:1px solid #8884;border-radius:8px" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<explorer of {len(self.html) / 1e6:.1f} MB: show it in a notebook, or .save(path)>"
