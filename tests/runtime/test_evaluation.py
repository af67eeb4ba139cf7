import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inlieu.evaluation.measures import gap

INCREASE = {"gain": 4, "addition": 3, "rise": 2, "growth": 1, "improvement": 1, "increment": 1}
golds = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(1, 6), min_size=1)


def test_the_thesis_worked_example():
    ranking = ["increment", "gain", "addition", "growth"]
    assert gap(ranking, INCREASE, [2, 2, 2, 1]) == pytest.approx(225 / 344)


@given(golds, st.permutations("abcdefghij"))
def test_gap_is_one_for_the_gold_order_and_no_more_for_any_other(gold, words):
    assert gap(sorted(gold, key=gold.get, reverse=True), gold) == pytest.approx(1)
    assert 0 < gap(words, gold) <= 1 + 1e-9
    assert gap(words, gold, range(10, 0, -1)) == pytest.approx(gap(words, gold))


@given(golds, st.permutations("abcdefghij"))
def test_the_order_within_a_tie_decides_nothing(gold, words):
    assert gap(words, gold, [1] * 10) == gap(sorted(words), gold, [1] * 10)


def lesk(cli, path, context, *more):
    options = "--protocol", "thesis", "--method", "lesk", "--only", "wordnet", "--context", context
    return cli.json("eval", "coinco", path, *options, *more)


def test_the_worked_example_from_the_corpus_file(cli, sources):
    # Its neighbours are found by document and number, wherever they stand in the file.
    report = lesk(cli, sources / "coinco", 3, "--split", "dev")
    assert (report["instances"], report["answered"]) == (2, 1)
    assert report["by_pos"]["n"]["gap"] == pytest.approx(100 * 225 / 344, abs=1e-3)
    assert report["metrics"]["gap"] == pytest.approx(50 * 225 / 344, abs=1e-3)
    assert "method:lesk|context:3|sources:wordnet" in report["signature"]


@pytest.mark.parametrize(("context", "published"), [(1, 1.046), (3, 1.717), (5, 2.083)])
def test_the_thesis_reproduces(english_cli, real, context, published):
    report = lesk(english_cli, real("coinco"), context)
    assert report["instances"] == 15629
    assert report["metrics"]["gap"] == pytest.approx(published, abs=0.4)


@pytest.mark.parametrize(
    "content",
    [
        b"a,b\n1,2\n",
        b"<corpus><text/></corpus>",
        b"<document><sent/></document>",
        b'<!DOCTYPE d [<!ENTITY e "x">]><document><sent>&e;</sent></document>',
    ],
)
def test_a_file_that_is_not_coinco_gets_one_line(cli, tmp_path, content):
    (tmp_path / "other.xml").write_bytes(content)
    assert "other.xml is not CoInCo" in cli.error("eval", "coinco", tmp_path / "other.xml")


def test_a_cut_off_or_absent_corpus_gets_one_line(cli, sources, tmp_path):
    assert "inlieu fetch coinco" in cli.error("eval", "coinco", tmp_path)
    whole = gzip.decompress((sources / "coinco" / "coinco.xml.gz").read_bytes())
    (tmp_path / "coinco.xml.gz").write_bytes(gzip.compress(whole)[:-40])
    assert "is not CoInCo" in cli.error("eval", "coinco", tmp_path)
