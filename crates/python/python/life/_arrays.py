"""Arrays as people have them, to and from the contiguous bytes that the library takes."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._options import Options, ProgressLine

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import SupportsIndex

    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

# An array that is not contiguous bytes is converted in blocks of about this many cells.
BLOCK_CELLS = 1 << 20
BYTE = np.dtype(np.uint8)
# Only bool and int8 are too narrow for some rules.
STATES_HELD = {"?": 2, "b": 128}


def step(
    boards: ArrayLike, generations: int, rule: str, world: str | None, **options: Unpack[Options]
) -> NDArray[Any]:
    """What `life.step` does with any array but a small one of bytes."""
    array = numbers(boards)
    out = np.empty(array.shape, array.dtype)
    states = _core.states(rule)
    if states > STATES_HELD.get(array.dtype.char, states):
        raise ValueError(f"an array of {array.dtype} cannot hold the {states} states of {rule}")
    for cells, part, part_options in blocks(array, out, states, options):
        later = part.view(BYTE) if part.itemsize == 1 else np.empty_like(cells)
        _core.step_boards(cells, generations, rule, world, later, part_options)
        if part.itemsize > 1:
            part[...] = later
    return out


def populations(
    boards: ArrayLike,
    generations: SupportsIndex,
    *,
    rule: str = "B3/S23",
    world: str | None = None,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """How many cells live on each board, in each generation from 0 to `generations` inclusive.

    The boards are as for `step`. A shape of (..., height, width) gives (..., generations + 1).

    >>> life.populations([[[0, 1, 0, 0]], [[0, 0, 0, 0]]], 2).tolist()
    [[1, 3, 0], [0, 0, 0]]
    """
    array = numbers(boards)
    if operator.index(generations) < 0:
        raise ValueError("the count cannot be negative")
    out = np.empty((*array.shape[:-2], operator.index(generations) + 1), np.uint64)
    for cells, part, part_options in blocks(array, out, _core.states(rule), options):
        _core.count_boards(cells, generations, rule, world, part, part_options)
    return out.view(np.int64)


def board(cells: ArrayLike, states: int) -> NDArray[np.uint8]:
    """One board of a rule with so many states, as bytes."""
    array = numbers(cells)
    if array.ndim > 2:
        raise ValueError(f"a pattern is one board, and this array has the shape {array.shape}")
    return as_bytes(array, states)


def numbers(boards: ArrayLike) -> NDArray[Any]:
    """An array of numbers that has rows and columns."""
    # NumPy would take a pattern's cells, and drop its rule and its world without a word.
    items = boards if isinstance(boards, list | tuple) else [boards]
    if any(isinstance(item, _core.Pattern) for item in items):
        raise TypeError("a pattern runs as pattern[n], and pattern.to_numpy() makes a board of it")
    if isinstance(boards, os.PathLike):
        raise TypeError("a path holds no cells; life.load opens a file")
    array = np.asarray(boards)
    if array.dtype.kind not in "buif":
        raise TypeError(f"cells must be bools, integers or floats, and not {array.dtype}")
    if array.ndim < 2:
        raise ValueError(f"a board has rows and columns, and this has the shape {array.shape}")
    return array


def is_bytes(array: NDArray[Any]) -> bool:
    """Whether its cells need no conversion. The library checks the states of those itself."""
    return array.dtype.char in "?B"


def as_bytes(array: NDArray[Any], states: int) -> NDArray[np.uint8]:
    """The cells as contiguous bytes. No value is rounded or wrapped on the way."""
    if is_bytes(array):
        return np.ascontiguousarray(array.view(BYTE))
    # This comes first, so that an array too large to copy is refused before it is read.
    cells = np.empty(array.shape, BYTE)
    # A test of the range is false for NaN too.
    if array.min(initial=0) >= 0 and array.max(initial=0) <= states - 1:
        cells[...] = array
        if array.dtype.kind != "f" or np.array_equal(cells, array):
            return cells
    stray = array[~np.isin(array, range(states))][0]
    raise ValueError(f"{stray} is no state of the rule, whose states are 0 to {states - 1}")


def blocks(
    array: NDArray[Any], out: NDArray[Any], states: int, options: Options
) -> Iterator[tuple[NDArray[np.uint8], NDArray[Any], Options]]:
    """Each block of boards as bytes, with its part of `out` and the options to run it with."""
    if array.size <= BLOCK_CELLS or (is_bytes(array) and array.flags.c_contiguous):
        yield as_bytes(array, states), out, options
        return
    progress = options.get("progress")
    report = ProgressLine() if progress is True else progress
    area = array.shape[-2] * array.shape[-1]
    total, done = array.size // area, 0

    def report_all(share: float, _: str) -> None:
        now = done + share * (cells.size // area)
        if callable(report):
            report(now / total, f"{int(now):,} of {total:,} boards")

    for cells, part in split(array, out):
        own: Options = {**options, "progress": report_all} if callable(report) else options
        yield as_bytes(cells, states), part, own
        done += cells.size // area


def split(array: NDArray[Any], out: NDArray[Any]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """Cuts `array` and `out` alike into blocks of whole boards. A large board is one block."""
    if array.ndim == 2:
        yield array, out
    elif count := BLOCK_CELLS // array[0].size:
        for start in range(0, len(array), count):
            yield array[start : start + count], out[start : start + count]
    else:
        for inner, part in zip(array, out, strict=True):
            yield from split(inner, part)
