"""The encoder method, on the real DistilBERT and the tiny dictionary."""

import subprocess
import sys

import numpy as np
import pytest

import inlieu
from inlieu.methods import sense_model
from inlieu.network import WINDOW, Network


@pytest.fixture(scope="module")
def path(bare, sources, tmp_path_factory):
    path = tmp_path_factory.mktemp("encoder") / "encoder.inlieu"
    bare("build", "--sources", sources, "--recipe", "encoder", "-o", path)
    return path


def test_the_graph_is_the_masked_language_model(path):
    network = Network.of(inlieu.load(path).bundle)
    pieces = [*network.pieces("paris is the capital of"), network.mask, *network.pieces(".")]
    _, (states,) = next(network.states([pieces]))
    logits = network.embedded(np.arange(30_000)) @ states[-2]
    assert [logits.argmax()] == network.pieces("france")


def test_a_long_sentence_is_windowed(path):
    network = Network.of(inlieu.load(path).bundle)
    tokens = ["the", "unsesquipedalian", "river", "\u200d", "."] * WINDOW
    (states,) = network.token_states([tokens])
    assert len(states) == len(tokens)
    assert (states[2] @ states[-3].astype("f")) > 1.5 * (states[0] @ states[-3].astype("f"))


def test_the_context_decides_substitutes_and_senses(path, monkeypatch):
    monkeypatch.setattr(sense_model, "WEAK", 1)  # five tagged sentences give only weak evidence
    lexicon, shore = inlieu.load(path), []
    for text, best in (
        ("Ducks waddled up the muddy bank.", "shore"),
        ("The bank approved my mortgage.", "lender"),
    ):
        assert (
            lexicon.rank(text, "bank", ["lender", "shore", "river side"], method="encoder")[0].lemma
            == best
        )
        senses = lexicon.disambiguate(text, "bank", method="encoder")
        shore += [sense.score for sense in senses if "shore" in sense.synonyms]
    assert shore[0] > 1.2 * shore[1]


def test_fitting_filters_and_explanations_are_shared(path):
    lexicon, text = inlieu.load(path), "The children bought an enormous house."
    together = {target.text: found for target, found in lexicon.suggest_all(text, method="encoder")}
    assert together["bought"][0].text == "purchased"
    assert "sold" not in [substitute.text for substitute in together["bought"]]
    assert "a huge" in [substitute.replacement for substitute in together["enormous"]]
    assert together["children"] == lexicon.suggest(text, "children", method="encoder")


def test_without_the_sections_or_the_extra_one_line_says_what_to_do(cli, path):
    query = "suggest", "He bought it.", "bought", "--method", "encoder"
    assert "RECIPE=encoder" in cli.error(*query)
    script = "import sys; sys.modules['onnxruntime'] = None; from inlieu.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, *query, "--bundle", path], capture_output=True, text=True
    )
    assert done.stderr.endswith('pip install ".[encoder]"\n')
    assert done.stderr.count("\n") == 1
