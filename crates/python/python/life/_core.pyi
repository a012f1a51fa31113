from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self, Unpack

from ._options import Options
from ._records import Analysis, Answer, Census, Rows

__all__ = [
    "Pattern",
    "__version__",
    "census",
    "collide",
    "count_boards",
    "load",
    "search",
    "soup",
    "states",
    "step",
    "step_boards",
    "unpickle_v1",
]

__version__: str

_Goal: TypeAlias = Literal["any", "smallest", "largest", "all", "count"]

@final
class Pattern:
    def __new__(
        cls, source: str | ArrayLike | Pattern, *, rule: str | None = None, world: str | None = None
    ) -> Self: ...
    @property
    def population(self) -> int: ...
    @property
    def generation(self) -> int: ...
    @property
    def rule(self) -> str: ...
    @property
    def world(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def bounds(self) -> tuple[int, int, int, int] | None: ...
    def run(self, generations: SupportsIndex, **options: Unpack[Options]) -> Pattern: ...
    def shift(self, x: SupportsIndex, y: SupportsIndex) -> Pattern: ...
    def turn(self, turn: str) -> Pattern: ...
    def crop(
        self, x: SupportsIndex, y: SupportsIndex, width: SupportsIndex, height: SupportsIndex
    ) -> Pattern: ...
    def to_numpy(self) -> NDArray[np.uint8]: ...
    def coords(self) -> NDArray[np.int64]: ...
    def to_text(self, format: str = "rle") -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    def analyze(
        self, *, max_generations: SupportsIndex | None = None, **options: Unpack[Options]
    ) -> Analysis: ...
    def objects(self, **options: Unpack[Options]) -> Rows: ...
    def find(self, sought: Pattern, *, exact: bool = False) -> Rows: ...
    def rewind(self, generations: SupportsIndex, **options: Unpack[Options]) -> Pattern: ...
    def parent(
        self, generations: SupportsIndex = 1, **options: Unpack[Options]
    ) -> Pattern | None: ...
    def search_parents(
        self,
        generations: SupportsIndex = 1,
        *,
        margin: SupportsIndex | None = None,
        goal: _Goal = "any",
        symmetry: str = "C1",
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> Answer: ...
    def __getitem__(self, generations: SupportsIndex, /) -> Pattern: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __ror__(self, other: Pattern, /) -> Pattern: ...
    def __rand__(self, other: Pattern, /) -> Pattern: ...
    def __rxor__(self, other: Pattern, /) -> Pattern: ...
    def __rsub__(self, other: Pattern, /) -> Pattern: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]: ...
    def _repr_html_(self) -> str: ...

def load(
    path: str | PathLike[str], *, rule: str | None = None, world: str | None = None
) -> Pattern: ...
def census(
    soups: SupportsIndex,
    *,
    seed: str,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    **options: Unpack[Options],
) -> Census: ...
def collide(
    *objects: Pattern,
    makes: Pattern | None = None,
    first: bool = False,
    max_gap: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Rows: ...
def search(
    region: tuple[SupportsIndex, SupportsIndex] | str,
    *,
    period: SupportsIndex = 1,
    move: tuple[SupportsIndex, SupportsIndex] | None = None,
    rule: str = "B3/S23",
    goal: _Goal = "any",
    symmetry: str = "C1",
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Answer: ...
def soup(seed: str, *, rule: str = "B3/S23", symmetry: str = "C1") -> Pattern: ...
def step(
    boards: ArrayLike,
    generations: SupportsIndex = 1,
    *,
    rule: str = "B3/S23",
    world: str | None = None,
    **options: Unpack[Options],
) -> NDArray[Any]: ...
def step_boards(
    cells: NDArray[np.uint8],
    generations: SupportsIndex,
    rule: str,
    world: str | None,
    out: NDArray[np.uint8],
    options: Options,
) -> None: ...
def count_boards(
    cells: NDArray[np.uint8],
    generations: SupportsIndex,
    rule: str,
    world: str | None,
    out: NDArray[np.uint64],
    options: Options,
) -> None: ...
def states(rule: str) -> int: ...
def unpickle_v1(
    macrocell: str, rule_file: tuple[str, bool] | None, frame: tuple[int, int, int, int] | None
) -> Pattern: ...
