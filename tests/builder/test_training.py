"""What training fits is what the runtime applies."""

import numpy as np

from inlieu.bundle.container import Bundle, serialise
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.systems import Ours
from inlieu.text.tagger import Tagger, pack_tagger
from inlieu_builder.training import context
from inlieu_builder.training import tagger as training


def test_a_trained_tagger_gives_the_tags_that_it_learned(tiny, monkeypatch):
    monkeypatch.setattr(training, "MIN_WEIGHT", 1)  # so few sentences make no large weight
    taught = {
        "They bank here .": "PRP VBP RB .",
        "The bank is here .": "DT NN VBZ RB .",
        "Children buy the bright toys .": "NNS VBP DT JJ NNS .",
    }
    sentences = [(text.split(), tags.split()) for text, tags in taught.items()]
    weights = training.perceptron(sentences * 30, tiny.morphology)
    tagger = Tagger(Bundle(b"".join(serialise({}, pack_tagger(weights)))), tiny.morphology)
    assert [tagger.tag(forms) for forms, _ in sentences] == [tags for _, tags in sentences]


def test_the_features_of_training_give_the_order_of_the_runtime(tiny, sources):
    items = read_coinco(sources / "coinco").items
    ranker = tiny.method("ranker", "safe")
    cases = context.cases(tiny, "ranker", items)["suggest"]
    answers = dict(
        zip((i.id for i in items), Ours(tiny, "ranker", None).substitutes(items, "safe"))
    )
    assert any(len(case.words) > 2 for case in cases)
    for group, words, item in cases:
        logits = ranker.weights[f"suggest {group.pos}"] @ group.features
        assert words[np.argsort(-logits)].tolist() == answers[item.id].words
