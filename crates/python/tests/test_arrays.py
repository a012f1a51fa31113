"""`step` and `populations` against a loop in NumPy."""

import tracemalloc
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import life


def soup(*shape: int) -> NDArray[np.uint8]:
    return np.random.default_rng(shape).integers(0, 2, shape, np.uint8)


def model(boards: Any, generations: int, rule: str = "B3/S23", world: str = "torus") -> Any:
    birth, survival = ([int(count) for count in part[1:]] for part in rule.split("/"))
    boards = np.asarray(boards).astype(np.uint8)
    height, width = boards.shape[-2:]
    border = [(0, 0)] * (boards.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations):
        padded = np.pad(boards, border, "wrap") if world == "torus" else np.pad(boards, border)
        nine = sum(padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3))
        lives = np.where(boards, np.isin(nine - boards, survival), np.isin(nine, birth))
        boards = lives.astype(np.uint8)
    return boards


@pytest.mark.parametrize("shape", [(1, 1), (7, 3), (70, 25, 25), (2, 3, 65, 130), (300, 200)])
@pytest.mark.parametrize(
    ("rule", "world"),
    [("B3/S23", "torus"), ("B36/S23", "box"), ("B013/S25", "torus"), ("B0124/S0678", "torus")],
)
def test_every_call_agrees_with_the_model(shape: tuple[int, ...], rule: str, world: str) -> None:
    boards = soup(*shape)
    expected = [model(boards, generations, rule, world) for generations in range(4)]
    assert np.array_equal(life.step(boards, 3, rule=rule, world=world), expected[3])
    counts = life.populations(boards, 3, rule=rule, world=world)
    assert np.array_equal(counts, np.stack([it.sum((-2, -1)) for it in expected], -1))
    assert counts.dtype == np.int64
    if boards.ndim == 2:
        assert np.array_equal(life.Pattern(boards, rule=rule, world=world)[3], expected[3])


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "i8", "u8", "f2", "f4", "f8"])
def test_any_dtype_and_any_stride(dtype: str) -> None:
    whole = soup(3, 20, 70).astype(dtype)
    broadcast = np.broadcast_to(whole[0], (2, 20, 70))
    for boards in (whole, whole.T, whole[::-1, ::2], np.asfortranarray(whole), broadcast):
        before = boards.copy()
        later = life.step(boards, 2)
        assert later.dtype == boards.dtype
        assert np.array_equal(later, model(boards, 2))
        assert np.array_equal(boards, before)


@pytest.mark.parametrize("shape", [(3000, 64, 64), (2, 1500, 64, 64)])
def test_a_large_array_is_converted_in_blocks(shape: tuple[int, ...]) -> None:
    cells, shares = soup(*shape), list[float]()
    boards = cells.astype(np.int16)[..., ::-1]
    tracemalloc.start()
    later = life.step(boards, progress=lambda done, _: shares.append(done))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < later.nbytes + 10_000_000
    assert np.array_equal(later[..., ::-1], life.step(cells))
    assert np.array_equal(life.populations(boards, 2), life.populations(cells, 2))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


def test_bools_are_not_copied() -> None:
    boards = soup(1000, 64, 64).astype(bool)
    tracemalloc.start()
    life.populations(boards, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_no_boards() -> None:
    assert life.step(soup(0, 8, 8)).shape == (0, 8, 8)
    assert life.populations(np.zeros((2, 0, 8, 8)), 5).shape == (2, 0, 6)


def test_other_rules_and_worlds() -> None:
    assert life.step([[0, 3, 1, 2]], rule="WireWorld", world="box").tolist() == [[0, 1, 2, 3]]
    assert life.populations([[0, 3, 1, 2]], 1, rule="WireWorld", world="box").tolist() == [3, 3]
    board = soup(9, 12)
    assert np.array_equal(life.step(board, 5, rule="B3/S23:P12,9"), model(board, 5, world="box"))
    assert np.array_equal(
        life.step(board, 5, world="plane"), model(np.pad(board, 6), 5)[6:-6, 6:-6]
    )


@pytest.mark.parametrize("stray", [2, -1, 256, 257, 0.5, np.nan, np.inf, 1e300])
def test_a_value_that_is_no_state_is_named(stray: float) -> None:
    for call in (life.step, life.Pattern):
        with pytest.raises(ValueError, match="is no state of the rule, whose states are 0 to 1"):
            call([[0, stray]])


@pytest.mark.parametrize(
    ("boards", "arguments", "error", "words"),
    [
        (np.full((2, 2), 2, np.uint8), {}, ValueError, "state past 1"),
        ([0, 1], {}, ValueError, "rows and columns"),
        ([[], []], {}, ValueError, "at least 1x1"),
        (life.Pattern("glider"), {}, TypeError, "to_numpy"),
        ([life.Pattern("glider")] * 2, {}, TypeError, "to_numpy"),
        ([["0"]], {}, TypeError, "bools, integers or floats"),
        ([[True]], {"rule": "WireWorld"}, ValueError, "cannot hold the 4 states"),
        ([[1]], {"generations": -1}, ValueError, "negative"),
        ([[1]], {"generations": 1.5}, TypeError, "integer"),
        ([[1]], {"rule": "B9/S"}, ValueError, "B9"),
        ([[1]], {"rule": "Life|Seeds"}, ValueError, "even number"),
        ([[0, 1, 0]], {"rule": "W30"}, ValueError, "one row"),
        ([[1]], {"world": "torus:2x2"}, ValueError, "does not fit"),
        ([[1]], {"rule": "Life:T1,1", "world": "box"}, ValueError, "names a grid"),
        ([[1]], {"threads": 0}, ValueError, "at least 1"),
        ([[1]], {"thread": 1}, TypeError, "unexpected keyword"),
        (np.broadcast_to(np.uint8(0), (10**7, 10**4, 10**4)), {}, MemoryError, "allocate"),
    ],
)
def test_mistakes(boards: Any, arguments: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        life.step(boards, **arguments)
