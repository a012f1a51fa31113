"""Patterns as values, in files and in pickles."""

import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import life

GLIDER = life.Pattern("glider")
# Each cell takes the state of its neighbour to the west.
DRIFT = (
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    + "".join(f"var {name}={{0,1,2}}\n" for name in "cnesw")
    + "c,n,e,s,w,w\n"
)


def points(pattern: life.Pattern) -> set[tuple[int, int]]:
    return {(x, y) for x, y in pattern.coords().tolist()}


@pytest.mark.parametrize(
    "text", [" Glider\n", "bo$2bo$3o!", ".O.\n..O\nOOO", "x = 3, y = 3\nbo$2bo$3o!"]
)
def test_any_text(text: str) -> None:
    assert points(life.Pattern(text)) == {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_equality_is_of_cells_rule_and_world() -> None:
    far = 10**40
    assert len({GLIDER, GLIDER[4 * far].shift(-far, -far), GLIDER.shift(70, 3).shift(-70, -3)}) == 1
    assert GLIDER[4 * far].bounds == (far, far, 3, 3)
    for other in (
        GLIDER[4],
        life.Pattern(GLIDER, rule="HighLife"),
        life.Pattern(GLIDER, world="box"),
        5,
    ):
        assert other != GLIDER
    empty = life.Pattern([[0, 0], [0, 0]], rule="B0/S")
    assert empty != empty[1]
    assert empty == empty[2]


def test_the_algebra_is_that_of_sets() -> None:
    arrays = np.random.default_rng(0).integers(0, 2, (2, 70, 90))
    first, second = (life.Pattern(array, world="plane") for array in arrays)
    assert points(first) == {(x, y) for y, x in np.argwhere(arrays[0]).tolist()}
    second = second.shift(-7, 33)
    a, b = points(first), points(second)
    results = [first | second, first & second, first ^ second, first - second]
    assert [points(result) for result in results] == [a | b, a & b, a ^ b, a - b]
    assert (GLIDER.name, (GLIDER | second).name) == ("Glider", None)
    assert not first - first
    assert (first - first).bounds is None


def test_the_algebra_keeps_labels() -> None:
    first, second = (life.Pattern(f'#C [[ LABEL 0 0 8 "{text}" ]]\n3o!') for text in "ab")
    second = second.shift(9, 0)
    assert '0 0 8 "a" ]]\n#C [[ LABEL 9 0 8 "b" ]]\nx' in (first | second).to_text()
    assert '0 0 8 "a" ]]\nx' in (first - second).to_text()


def test_an_array_keeps_its_rectangle() -> None:
    array = np.pad(np.random.default_rng(0).integers(0, 3, (150, 140)), 3)
    pattern = life.Pattern(array, rule="Brian's Brain", world="plane")
    assert np.array_equal(pattern, array)
    assert np.array_equal(pattern.shift(-9, 4).crop(52, 74, 80, 70), array[70:140, 61:141])
    assert np.asarray(pattern, float).dtype == float
    assert (GLIDER - GLIDER).to_numpy().shape == (0, 0)


@pytest.mark.parametrize("world", [None, "torus", "box"])
def test_a_copy_keeps_the_rectangle_of_a_crop(world: str | None) -> None:
    window = GLIDER.crop(-1, -5, 12, 9)
    assert np.array_equal(life.Pattern(window, rule="HighLife", world=world), window)


def test_pickles_keep_everything(tmp_path: Path) -> None:
    (tmp_path / "Drift.rule").write_text(DRIFT)
    (tmp_path / "row.rle").write_text("x = 2, y = 1, rule = Drift\nAB!")
    drifting = life.load(tmp_path / "row.rle")
    assert drifting[5] == drifting.shift(5, 0)
    patterns = [drifting, GLIDER[4 * 10**30], GLIDER.crop(-1, -1, 9, 9), GLIDER - GLIDER]
    patterns += [life.Pattern([[0, 1, 1]], rule="B02/S")[1], life.Pattern(GLIDER, world="K9*,7")]
    for pattern in patterns:
        again = pickle.loads(pickle.dumps(pattern))
        assert (again, again.generation, again.name) == (pattern, pattern.generation, pattern.name)
        assert np.array_equal(again, pattern)


def test_a_stored_pickle_opens() -> None:
    stored = pickle.loads((Path(__file__).parent / "frozen/pattern-v1.pickle").read_bytes())
    assert (stored.rule, stored.generation, stored.name) == ("Drift", 2, "Row")
    assert stored.to_numpy().tolist() == [[0, 0, 1, 2, 0]]
    assert stored[1] == stored.shift(1, 0)


def test_a_rule_file_is_read_again(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for source, later in (("w", [[0, 0, 2]]), ("e", [[2, 0, 0]])):
        Path("Drift.rule").write_text(DRIFT.replace("w,w", f"w,{source}"))
        assert life.step([[0, 2, 0]], rule="Drift").tolist() == later


def test_files(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"nowhere\.rle"):
        life.load(tmp_path / "nowhere.rle")
    with pytest.raises(OSError, match="nowhere"):
        GLIDER.save(tmp_path / "nowhere/glider.rle")
    (tmp_path / "bad.rle").write_text("x = 3, y = 1\n3o?!")
    with pytest.raises(ValueError, match=r"bad\.rle:2:3"):
        life.load(tmp_path / "bad.rle")
    with pytest.warns(UserWarning, match="rule"):
        life.Pattern(GLIDER, rule="HighLife").save(tmp_path / "glider.cells")
    assert life.load(tmp_path / "glider.cells", world="torus:8x8")[32].population == 5


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: life.Pattern("glidr"), ValueError, "did you mean `glider`"),
        (lambda: life.Pattern("\ud800"), ValueError, "surrogate"),
        (lambda: life.Pattern(None), TypeError, "must be"),  # type: ignore[arg-type]
        (lambda: life.Pattern(Path("a.rle")), TypeError, "load"),  # type: ignore[arg-type]
        (lambda: life.Pattern(np.broadcast_to(0, (10**8, 10**8))), MemoryError, "allocate"),
        (lambda: life.Pattern(np.ones((2, 2, 2))), ValueError, "one board"),
        (lambda: life.Pattern([[1, 1, 1]], world="torus:2x2"), ValueError, "outside the world"),
        (lambda: life.Pattern([[1]]).shift(1, 0), ValueError, "outside the world"),
        (lambda: life.Pattern([[1]]) | GLIDER, ValueError, "outside the world"),
        (lambda: GLIDER | life.Pattern(GLIDER, rule="HighLife"), ValueError, "needs the rule"),
        (lambda: GLIDER[-1], ValueError, "negative"),
        (lambda: GLIDER[10**10_001], ValueError, "10,000 digits"),
        (lambda: list(GLIDER), TypeError, "not iterable"),  # type: ignore[call-overload]
        (lambda: GLIDER.turn("rotate60"), ValueError, "square grid"),
        (lambda: GLIDER.crop(0, 0, 10**6, 10**6).to_numpy(), MemoryError, "over"),
        (lambda: GLIDER.crop(0, 0, 10**30, 0).to_numpy(), MemoryError, "over"),
        (lambda: GLIDER[10**30].coords(), MemoryError, "past"),
        (lambda: life.Pattern("gosper-gun")[10**12].coords(), MemoryError, "over"),
        (lambda: life.Pattern("acorn").run(5000, max_memory=1000), MemoryError, "max_memory"),
        (lambda: life.census(2**64, seed=""), ValueError, "too large"),
    ],
)
def test_mistakes(call: Callable[[], object], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        call()
