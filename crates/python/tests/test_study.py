"""Analyses, objects and searches, as records and in a notebook."""

import base64
import copy
import pickle
import re

import pytest

import life

GLIDER = life.Pattern("glider")


def test_a_record_is_a_dict_with_attributes() -> None:
    facts = life.Pattern("r-pentomino").analyze()
    assert facts.lifespan == facts["lifespan"] == 1103
    assert facts.objects is not None
    assert {row.name: row.count for row in facts.objects}["block"] == 8
    assert "lifespan" in dir(facts)
    assert pickle.loads(pickle.dumps(facts)) == copy.deepcopy(facts) == facts
    with pytest.raises(AttributeError, match="lifespan"):
        _ = facts.lifetime
    assert life.Pattern("r-pentomino").analyze(max_generations=10).kind == "unknown"


def test_a_census_names_soups_that_hold_its_objects() -> None:
    census = life.census(50, seed="k_test", rule="HighLife", symmetry="D2_+1")
    assert (census.soups, census.rule) == (50, "B36/S23")
    rarest = census.objects[-1]
    ash = life.soup(rarest.seeds[0], rule="HighLife", symmetry="D2_+1")[50_000]
    assert rarest.apgcode in {row.apgcode for row in ash.objects()}


def test_objects_far_away_keep_every_digit() -> None:
    far = 10**30
    later = GLIDER[4 * far]
    assert [(row.name, row.x) for row in later.objects()] == [("glider", far)]
    assert [row.x for row in later.find(GLIDER, exact=True)] == [far]
    assert later.rewind(4 * far) == GLIDER
    rows = GLIDER.shift(10**5000, 0).objects()
    assert rows[0].x - 10**5000 == 0
    assert f">1{'0' * 5000}<" in rows._repr_html_()
    with pytest.raises(MemoryError, match="1,000,000,000 matches"):
        life.Pattern("gosper-gun")[30 * 10**9].find(GLIDER)


def test_collisions_leave_what_they_say() -> None:
    collisions = life.collide(GLIDER, GLIDER)
    assert len(collisions) == 71
    for row in collisions:
        assert bool(life.Pattern(row.rle)[row.lifespan]) == bool(row.objects)


def test_searches() -> None:
    ships = life.search((4, 4), period=4, move=(1, 1), goal="all")
    assert [ship.analyze().name for ship in ships.patterns] == ["glider"]
    assert life.search("O?\n??").patterns == [life.Pattern("block")]
    assert life.search((40, 40), goal="count", timeout=0).outcome == "unknown"
    # A torus of one cell counts it eight times, so nothing there is ever born or survives.
    assert life.Pattern([[1]]).parent() is None
    assert life.Pattern([[1]]).search_parents().garden_of_eden
    with pytest.raises(ValueError, match="goals"):
        life.search((4, 4), goal="best")  # type: ignore[arg-type]


def frames(pattern: life.Pattern) -> int:
    [gif] = re.findall('src="data:image/gif;base64,([^"]*)"', pattern._repr_html_())
    return base64.b64decode(gif).count(b"\x00\x21\xf9\x04")


def test_a_small_pattern_plays_and_a_large_one_does_not() -> None:
    assert frames(GLIDER) > 50
    assert frames(life.Pattern("gosper-gun")[10**30]) == 1
    assert frames(GLIDER - GLIDER) >= 1


def test_text_stays_text_in_a_notebook() -> None:
    assert "&lt;b&gt;mine" in life.Pattern("#N <b>mine\nx = 3, y = 1\n3o!")._repr_html_()
    shown = life.census(3, seed="<b>mine")._repr_html_()
    assert "&lt;b&gt;mine" in shown
    assert "<b>" not in shown


def test_rle_is_no_formula_in_a_notebook() -> None:
    shown = life.collide(GLIDER, life.Pattern("block"))._repr_html_()
    assert "$" in shown
    assert "$" not in re.sub('mathjax_ignore">[^<]*', "", shown)
