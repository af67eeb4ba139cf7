"""The thesis's other methods and experiments."""

import subprocess
import sys

import pytest
from lxml import etree

import inlieu
from inlieu.evaluation.catvar import ThroughNouns
from inlieu.text.sentence import Context, Occurrence, Sentence


def test_pine_cone(tiny):
    # The likelier senses, and those that simplified Lesk is left with, are other ones.
    for word, gloss in (
        ("pine", "an evergreen tree with needles"),
        ("cone", "the fruit of an evergreen tree"),
    ):
        assert tiny.disambiguate("a pine cone", word, method="lesk")[0].gloss != gloss
        best = tiny.disambiguate("a pine cone", word, method="original-lesk")[0]
        assert (best.gloss, set(best.evidence.words)) == (gloss, {"evergreen", "tree"})


def test_a_sense_is_merged_only_into_the_one_that_it_means(tiny):
    firm, shore, keys, bench = tiny.senses("bank", "n")
    assert [part.source for part in firm.parts] == ["wordnet", "wiktionary"]
    assert firm.synonyms == ("lender", "depository")
    assert len(shore.parts) == 1
    assert keys.id.startswith("wiktionary:bank.n.")
    assert bench.parts[0].labels == ("obsolete",)


def test_subfinder_prefers_what_several_sources_list(english_path, real):
    real("wiktionary")
    lexicon = inlieu.load(english_path)
    found = lexicon.suggest("a bright child", "bright", method="subfinder", k=None)
    agreed = [len(substitute.evidence.sources) > 1 for substitute in found]
    assert any(agreed)
    assert agreed == sorted(agreed, reverse=True)


def test_extended_lesk_offers_the_words_of_related_senses(tiny):
    found = [s.text for s in tiny.suggest("an enormous dog", "enormous", method="extended-lesk")]
    assert found[0] == "huge"
    assert {"big", "large"} <= set(found)


def test_a_verb_goes_through_its_noun_and_back(tiny):
    def through_nouns(verb):
        sentence = Sentence(
            [verb, "goods", "trying"], [verb, "goods", "trying"], ["VB", "NNS", "VBG"]
        )
        detour = ThroughNouns(tiny.method("lesk", "none"), [sentence])
        found = detour.substitutes(Occurrence(verb, "v", "VB", Context(sentence), 0, 0))
        return list(map(tiny.inventory.spelling, found.words))

    assert through_nouns("purchase") == ["acquire"]  # by way of "acquisition"
    assert through_nouns("quit") == ["give up", "surrender"]  # it has no noun


def test_the_enriched_corpus(cli, sources, tmp_path):
    options = (
        "--protocol",
        "thesis",
        "--method",
        "lesk",
        "--only",
        "wordnet",
        "--xml",
        tmp_path / "out.xml",
    )
    report = cli.json("eval", "coinco", sources / "coinco", *options)
    document = etree.parse(tmp_path / "out.xml").getroot()
    assert float(document.get("systemsGAP")) == pytest.approx(report["metrics"]["gap"], abs=1e-3)
    token = document.find(".//token[@lemma='increase']")
    assert token.get("gap") == "65.4070"
    assert token.xpath("substitutions/subs[@freq=4]/@lemma") == ["gain"]
    best = token.find("synsets/synset")
    assert (best.get("intersection"), set(best.get("intersectionset").split(", "))) == (
        "2",
        {"year", "add"},
    )
    assert best.xpath("senses/sense/text()") == ["addition", "increase", "gain", "increment"]


def test_the_tables_show_what_is_absent_as_that(tiny_path, sources, tmp_path):
    options = "--bundle", tiny_path, "--corpus", sources / "coinco", "--plot", tmp_path / "plot.png"
    output = subprocess.check_output(
        [sys.executable, "-m", "inlieu_builder.experiments.tables", *options], text=True
    )
    assert "omegawiki\tabsent\t0.704" in output
    assert "wiktionary\tonly a sample\t1.415" in output
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_extended_lesk_on_coinco(english_cli, real):
    real("wiktionary")
    options = "--protocol", "thesis", "--method", "extended-lesk"
    metrics = english_cli.json("eval", "coinco", real("coinco"), *options)["metrics"]
    assert metrics["coverage"] >= 97
    assert metrics["gap"] >= 15
