"""How every command treats its terminal: encoding, warnings, Ctrl-C, errors and closed pipes."""

import io
import json
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kg.errors import KgError, explained
from kg.words import printable

INTERRUPTED = 130  # what shells report for Ctrl-C


class _Messages(logging.Handler):
    """Looks up standard error for each message, as a progress bar replaces it for a while."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "kg: warning: " if record.levelno >= logging.WARNING else ""
        _say(prefix + record.getMessage())


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("kg")
    log.setLevel(logging.INFO)
    log.handlers = [_Messages()]


def print_json(records: object) -> None:
    print(json.dumps(records, ensure_ascii=False, indent=2), flush=True)


def warn_if_cut(shown: int, total: int) -> None:
    if shown < total:
        logging.getLogger("kg").warning(
            f"These are {shown:,} of {total:,} rows. --limit 0 gives all."
        )


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Ends a command with one line and a status, whatever the user or the machine does to it."""
    with _noting_interrupts() as interrupts:
        try:
            yield
            sys.stdout.flush()
        except BaseException as error:
            # Not by the exception's type: Ctrl-C during an import can surface as ImportError.
            if interrupts or isinstance(error, KeyboardInterrupt):
                _say("kg: interrupted.")
                status = INTERRUPTED
            elif isinstance(error, BrokenPipeError):
                status = 0  # the reader, such as `head`, has all that it wants
            elif isinstance(error, KgError | OSError):
                _say(f"kg: {explained(error) if isinstance(error, OSError) else error}")
                status = 1
            elif isinstance(error, MemoryError):
                _say("kg: Out of memory. Close other programs, or use fewer --jobs.")
                status = 1
            else:
                raise
            raise SystemExit(status) from None
        finally:
            _flush_or_drop()


@contextmanager
def _noting_interrupts() -> Iterator[list[int]]:
    interrupts: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        signal.signal(number, signal.SIG_DFL)  # a second Ctrl-C ends the process at once
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupts
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield interrupts
    finally:
        if not interrupts:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _say(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def _flush_or_drop() -> None:
    """Flushes the streams, and drops a closed pipe, of which Python would complain as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
