"""A worker process: it runs the calls that arrive on standard input, and ends when that closes.

It answers a call with any number of ("piece", value), then ("result", value) or ("error", error).
"""

import os
import pickle
import signal
import sys
import threading
from functools import partial
from queue import SimpleQueue
from typing import BinaryIO


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # a library that prints must not garble the replies

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    for module in sys.argv[1:]:
        __import__(module)
    while True:
        try:
            function, arguments, sends_pieces = pickle.loads(calls.get())
            sender = [partial(reply, "piece")] if sends_pieces else []
            reply("result", function(*arguments, *sender))
        except Exception as error:
            import traceback  # slow to load, and every query starts a worker

            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            reply("error", error)


def _listen(requests: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """Queues the calls. However the parent ends, its pipe closes, so no worker outlives it."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
