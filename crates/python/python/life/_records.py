"""The library's JSON as Python objects, and how a notebook shows them."""

import json
from collections.abc import Iterable
from decimal import Decimal
from html import escape
from typing import Any

from ._core import Pattern

# The most rows and pictures that a notebook shows of one result, and seeds of one row.
MAX_ROWS = 25
MAX_FIGURES = 4
MAX_SEEDS = 3


class Record(dict[str, Any]):
    """A dict whose fields are attributes too. They are those of the program's JSON.

    >>> facts = life.Pattern("pulsar").analyze()
    >>> facts.period, facts["period"], facts.population.max
    (3, 3, 72)
    """

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no field {name!r}, only {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def _repr_html_(self) -> str:
        fields = ((name, value) for name, value in self.items() if value not in (None, []))
        return table(f"<th>{text(name)}</th>{cell(value)}" for name, value in fields)


class Rows(list[Record]):
    """A list of records, which `pandas.DataFrame` takes as it is."""

    def _repr_html_(self) -> str:
        shown = self[:MAX_ROWS]
        names = list(dict.fromkeys(name for row in shown for name in row))
        heading = "".join(cell(name, "th") for name in names)
        rows = ("".join(cell(row.get(name)) for name in names) for row in shown)
        count = f"{len(shown)} of {len(self):,} rows" if len(self) > MAX_ROWS else ""
        return table([heading, *rows]) + count if self else "No rows"


class Analysis(Record):
    """What becomes of a pattern. A fact that does not apply to it is None."""

    kind: str
    start: int | None
    period: int | None
    dx: int | None
    dy: int | None
    lifespan: int | None
    apgcode: str | None
    name: str | None
    objects: Rows | None


class Census(Record):
    """What many soups leave. The commonest objects come first."""

    rule: str
    symmetry: str
    seed: str
    soups: int
    objects: Rows
    remarks: Rows
    longest: Rows

    def _repr_html_(self) -> str:
        title = text(f"{self.soups:,} soups in {self.rule}, {self.symmetry}")
        return f"<p>{title}</p>{self.objects._repr_html_()}"


class Answer(Record):
    """What a search has established. Its outcome is "found", "none" or "unknown"."""

    outcome: str
    summary: str
    patterns: list[Pattern]
    count: int
    population: int | None
    best: bool | None

    def _repr_html_(self) -> str:
        figures = (pattern._repr_html_() for pattern in self.patterns[:MAX_FIGURES])
        return f"<p>{text(self.summary)}</p>{''.join(figures)}"


def parse(source: str) -> Any:
    """JSON, with each object as a record and each list of those as rows."""

    def rows(value: Any) -> Any:
        is_rows = isinstance(value, list) and all(isinstance(row, Record) for row in value)
        return Rows(value) if is_rows else value

    def record(fields: list[tuple[str, Any]]) -> Record:
        return Record((name, rows(value)) for name, value in fields)

    # `int` refuses a text of over 4,300 digits, and `Decimal` does not.
    return json.loads(source, object_pairs_hook=record, parse_int=lambda it: int(Decimal(it)))


def figure(gif: str, name: str | None, summary: str) -> str:
    """The HTML for a pattern, given its picture in base 64."""
    caption = text(f"{name[:200]}: {summary}" if name else summary)
    image = f'src="data:image/gif;base64,{gif}" style="max-height: 280px; max-width: 100%"'
    return (
        f'<figure style="margin: 0"><img {image} alt=""><figcaption>{caption}</figcaption></figure>'
    )


def text(plain: str) -> str:
    """Text as HTML. Without these classes, a notebook takes the `$` signs in RLE for a formula."""
    return f'<span class="tex2jax_ignore mathjax_ignore">{escape(plain)}</span>'


def table(rows: Iterable[str]) -> str:
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def cell(value: Any, tag: str = "td") -> str:
    return f'<{tag} style="text-align: left">{text(words(value))}</{tag}>'


def words(value: Any) -> str:
    """A field in a few words."""
    if isinstance(value, Record) and {"count", "apgcode"} <= value.keys():
        return f"{value.count:,} {value.name or value.apgcode} {value.get('direction', '')}".strip()
    if isinstance(value, Record):
        return ", ".join(f"{name} {words(field)}" for name, field in value.items())
    if isinstance(value, list):
        most = MAX_ROWS if isinstance(value, Rows) else MAX_SEEDS
        return ", ".join(map(words, value[:most])) + ("…" if len(value) > most else "")
    if isinstance(value, float):
        return f"{value:.4g}"
    if type(value) is int:
        return str(Decimal(value))
    return "" if value is None else str(value)
