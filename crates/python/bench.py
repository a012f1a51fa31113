"""Times one race, and prints our seconds and the baseline's. `cargo xtask bench python` calls it.

    bench.py step|populations SHAPE GENERATIONS    against the better of NumPy and numba
    bench.py threads SHAPE GENERATIONS             two threads against one
    bench.py start RULE                            a whole process against one that imports NumPy
    bench.py glider|collisions                     against lifelib, which must be installed

The sides take turns, each time is the best of its rounds, and all answers must agree.
"""

import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import life

Boards = NDArray[np.uint8]
ROUNDS = 7
# Short calls are repeated for about this many seconds in a round.
ROUND_SECONDS = 0.02


def race(ours: Callable[[], Any], *baselines: Callable[[], Any]) -> list[float]:
    """Our best time, and the best of any baseline."""
    expected = ours()
    assert all(np.array_equal(baseline(), expected) for baseline in baselines)
    timers = [timeit.Timer(side) for side in (ours, *baselines)]
    counts = [max(1, int(ROUND_SECONDS / timer.timeit(1))) for timer in timers]
    sides = list(zip(timers, counts, strict=True))
    rounds = [[timer.timeit(count) / count for timer, count in sides] for _ in range(ROUNDS)]
    best = np.min(rounds, axis=0)
    return [float(best[0]), float(best[1:].min())]


def with_numpy(boards: Boards, generations: int, counts: NDArray[np.int64] | None) -> Boards:
    for generation in range(generations + 1):
        if counts is not None:
            counts[:, generation] = boards.sum((1, 2))
        if generation < generations:
            columns = boards + np.roll(boards, 1, 1) + np.roll(boards, -1, 1)
            around = columns + np.roll(columns, 1, 2) + np.roll(columns, -1, 2) - boards
            boards = ((around | boards) == 3).view(np.uint8)
    return boards


@numba.njit
def with_numba(boards: Boards, generations: int, counts: NDArray[np.int64] | None) -> Boards:
    """Each board stays in the cache with a border around it, and the inner loop is vectorised."""
    count, height, width = boards.shape
    out = np.empty_like(boards)
    now = np.empty((height + 2, width + 2), np.uint8)
    later = np.empty_like(now)
    for board in range(count):
        for y in range(height):
            for x in range(width):
                now[y + 1, x + 1] = boards[board, y, x]
        for generation in range(generations + 1):
            if counts is not None:
                total = 0
                for y in range(height):
                    for x in range(width):
                        total += now[y + 1, x + 1]
                counts[board, generation] = total
            if generation == generations:
                break
            for y in range(1, height + 1):
                now[y, 0], now[y, width + 1] = now[y, width], now[y, 1]
            for x in range(width + 2):
                now[0, x], now[height + 1, x] = now[height, x], now[1, x]
            # As one long row, so that even a narrow board fills whole vectors.
            cells, written, row = now.ravel(), later.ravel()[width + 3 :], width + 2
            above, level, below = cells, cells[row:], cells[2 * row :]
            for x in range(height * row - 2):
                around = above[x] + above[x + 1] + above[x + 2] + level[x] + level[x + 2]
                around += below[x] + below[x + 1] + below[x + 2]
                written[x] = np.uint8(around | level[x + 1]) == np.uint8(3)
            now, later = later, now
        for y in range(height):
            for x in range(width):
                out[board, y, x] = now[y + 1, x + 1]
    return out


def soups(shape: str) -> Boards:
    sides = [int(side) for side in shape.split("x")]
    return np.random.default_rng(1).integers(0, 2, sides, np.uint8).reshape(-1, *sides[-2:])


def step(shape: str, generations: str) -> list[float]:
    boards, count = soups(shape), int(generations)
    return race(
        lambda: life.step(boards, count, threads=1),
        lambda: with_numba(boards, count, None),
        lambda: with_numpy(boards, count, None),
    )


def populations(shape: str, generations: str) -> list[float]:
    boards, count = soups(shape), int(generations)

    def counted(loop: Callable[..., Boards]) -> NDArray[np.int64]:
        counts = np.empty((len(boards), count + 1), np.int64)
        loop(boards, count, counts)
        return counts

    return race(
        lambda: life.populations(boards, count, threads=1),
        lambda: counted(with_numba),
        lambda: counted(with_numpy),
    )


def threads(shape: str, generations: str) -> list[float]:
    boards, count = soups(shape), int(generations)
    return race(
        lambda: life.step(boards, count, threads=2), lambda: life.step(boards, count, threads=1)
    )


def start(rule: str) -> list[float]:
    def python(code: str) -> Callable[[], int]:
        return lambda: subprocess.run([sys.executable, "-c", code], check=True).returncode

    return race(
        python(f"import life; life.step([[1] * 9] * 9, rule={rule!r})"), python("import numpy")
    )


def lifelib_pattern(rle: str) -> Any:
    import lifelib

    return lifelib.load_rules("b3s23").lifetree(n_layers=1).pattern(rle)


def glider() -> list[float]:
    ours, theirs = life.Pattern("bo$2bo$3o!"), lifelib_pattern("bo$2bo$3o!")
    return race(lambda: ours[4].population, lambda: theirs[4].population)


def collisions() -> list[float]:
    def loop(first: Any, second: Any) -> list[int]:
        shifts = [(x, y) for x in range(5, 45) for y in range(-25, 25)]
        return [(first | second.shift(x, y))[256].population for x, y in shifts]

    def theirs() -> list[int]:
        # A new tree, so that no round is answered from the cache of the one before.
        first = lifelib_pattern("bo$2bo$3o!")
        return loop(first, first.owner.pattern("bo$o$3o!"))

    return race(lambda: loop(life.Pattern("bo$2bo$3o!"), life.Pattern("bo$o$3o!")), theirs)


if __name__ == "__main__":
    races = {it.__name__: it for it in (step, populations, threads, start, glider, collisions)}
    print(races[sys.argv[1]](*sys.argv[2:]))
