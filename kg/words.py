"""How numbers, sizes and users' text are put into messages."""

import os
import re
import shlex
import sys
from pathlib import Path

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def duration(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def file_size(size: float) -> str:
    for unit in ("B", "kB", "MB"):
        if size < 1000:
            return f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:.1f} GB"


def printable(text: str) -> str:
    """Returns text that cannot move the cursor or recolour the terminal."""
    return _CONTROL.sub("\ufffd", text)


def one_line(value: object) -> str:
    """Returns any value as one line of printable text, which is empty for None."""
    text = "" if value is None else " ".join(str(value).split())
    return text if text.isprintable() else printable(text)  # the test is the quicker by far


def shell_word(text: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(text)
    import subprocess  # slow to load, and every command loads this module

    return subprocess.list2cmdline([text])


def near_path(path: str) -> str:
    """Returns the path relative to the working folder, if it lies under that."""
    return "standard input" if path == "-" else path.removeprefix(f"{Path.cwd()}{os.sep}")
