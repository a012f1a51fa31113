"""Conway's Life and its kin: exact at any size, with NumPy arrays in and out.

`step` and `populations` run arrays of boards. A `Pattern` is a value, on the plane or in any other
world, that can be run, combined, saved and studied.

>>> life.step([[0, 0, 0], [1, 1, 1], [0, 0, 0]], world="box").tolist()
[[0, 1, 0], [0, 1, 0], [0, 1, 0]]
>>> life.Pattern("r-pentomino")[1103].population
116

Every long call takes the keywords in `Options`, lets other threads run, and stops on Ctrl-C.
"""

from ._arrays import populations
from ._core import Pattern, __version__, census, collide, load, names, search, soup, step
from ._options import Options
from ._records import Analysis, Answer, Census, Record, Rows

__all__ = [
    "Analysis",
    "Answer",
    "Census",
    "Options",
    "Pattern",
    "Record",
    "Rows",
    "__version__",
    "census",
    "collide",
    "load",
    "names",
    "populations",
    "search",
    "soup",
    "step",
]
