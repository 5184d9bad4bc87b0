"""From what the user names (files, folders, globs, "-") to the files to read."""

import glob
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from kg.errors import KgError
from kg.words import counted

STANDARD_INPUT = "-"
_ABOUT_THE_FOLDER = re.compile(
    r"(?:readme|licen[cs]e|notice)(?:\.\w+)?|thumbs\.db|desktop\.ini|__macosx|\.\w.*|~\$.*|.*~",
    re.IGNORECASE,
)
_IN_ZOTERO_ITEM = re.compile(r"(?:^|/)storage/[2-9A-NP-Z]{8}/")

log = logging.getLogger(__name__)


def expand(name: str) -> list[str]:
    """Returns the paths that a name or glob stands for. Windows's shell expands none itself."""
    if name == STANDARD_INPUT or os.path.lexists(name):
        return [name]
    name = os.path.expanduser(name)  # noqa: PTH111 (Path's raises for an unknown user)
    if os.path.lexists(name):
        return [name]
    if re.match(r"https?:/", name):
        raise KgError(f"{name}: kg reads only local files. Download it, then give its path.")
    if matches := sorted(glob.glob(name, recursive=True)):  # noqa: PTH207 (may be absolute)
        # "**" matches a folder and its files too, and each must be read once.
        return [match for match in matches if "**" not in name or not Path(match).is_dir()]
    what = "no file matches" if glob.has_magic(name) else "no such file or folder"
    raise KgError(f"{name}: {what}. Check the path.")


def files_under(folder: Path) -> Iterator[Path]:
    """Yields the files in order of name, without graph folders, which may lie beside them."""
    if (folder / "zotero.sqlite").exists() and (folder / "storage").is_dir():
        folder /= "storage"  # the rest is Zotero's own: styles, translators and caches
    passed_over = 0
    for path in _walk(folder):
        # Beside its PDF an item may have a web page's snapshot, with scripts and images.
        has_cache = path.suffix.lower() != ".pdf" and (path.parent / ".zotero-ft-cache").exists()
        if has_cache or is_zotero_leftover(path.absolute().as_posix()):
            passed_over += 1
        else:
            yield path
    if passed_over:
        others = counted(passed_over, "other file")
        log.info(
            "%s: Zotero's PDFs are read, and %s passed over, such as snapshots.", folder, others
        )


def is_zotero_leftover(path: str) -> bool:
    """Returns whether a file lies in an item's folder of Zotero's storage, and is no PDF."""
    return bool(_IN_ZOTERO_ITEM.search(path)) and not path.lower().endswith(".pdf")


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_passed_over(path.name):
            continue
        if not path.is_dir():
            if path.is_file() or not path.exists():  # a pipe would block; a dead link is reported
                yield path
        elif not os.access(path, os.R_OK | os.X_OK):
            yield path
        elif not path.is_symlink() and not (path / "library.db").exists():
            yield from _walk(path)


def is_passed_over(name: str) -> bool:
    """Returns whether a file is hidden, a README, a licence, or an editor's leftover."""
    return bool(_ABOUT_THE_FOLDER.fullmatch(name))
