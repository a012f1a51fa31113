"""The examples in the docstrings and in the manual print what they show."""

import doctest
import importlib
import re
from pathlib import Path

import numpy as np
import pytest

import life


@pytest.mark.parametrize("name", ["life", "life._arrays", "life._core", "life._records"])
def test_docstrings(name: str) -> None:
    results = doctest.testmod(importlib.import_module(name), extraglobs={"life": life, "np": np})
    assert results.failed == 0 < results.attempted


def test_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = Path(__file__).parents[3] / "docs/python.md"
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.failed == 0 < results.attempted
