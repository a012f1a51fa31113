"""The keywords that every long call takes."""

import sys
import time
from collections.abc import Callable
from typing import TypedDict

SECONDS_BETWEEN_LINES = 0.25


class Options(TypedDict, total=False):
    """The keywords that every long call takes.

    threads: The most threads, up to the default of one for each core. Short work uses one.
    max_memory: The most bytes for the engines; by default 1 GiB.
    progress: True for a line on standard error, or a function that is called now and then with
        the share that is done, from 0 to 1, and a line of status.
    """

    threads: int | None
    max_memory: int | None
    progress: bool | Callable[[float, str], object] | None


class ProgressLine:
    """Keeps one line on standard error up to date. Short work prints nothing."""

    def __init__(self) -> None:
        self.due = time.monotonic() + SECONDS_BETWEEN_LINES
        self.width = 0

    def __call__(self, done: float, status: str) -> None:
        is_last = done >= 1 and self.width > 0
        if is_last or (done < 1 and time.monotonic() >= self.due):
            line = f"{done:4.0%} {status}".ljust(self.width)
            print(f"\r{line}", end="\n" if is_last else "", file=sys.stderr, flush=True)
            self.due = time.monotonic() + SECONDS_BETWEEN_LINES
            self.width = 0 if is_last else len(line)
