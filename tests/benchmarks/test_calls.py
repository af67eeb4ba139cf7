"""Library calls and HTTP, for pytest-benchmark. Each round has a sentence that none had before."""

import os
from http.client import HTTPConnection

import pytest
from harness import examples, longest_word, requests
from processes import nltk_data

import inlieu

ROUNDS = {"rounds": 3000, "warmup_rounds": 3000}
LARGE = 2000  # sentences
CANDIDATES = ["make", "take", "large", "thing", "quickly"]
CALLS = {
    "suggest": lambda lexicon, text, word: lexicon.suggest(text, word),
    "suggest by lesk": lambda lexicon, text, word: lexicon.suggest(text, word, method="lesk"),
    "rank": lambda lexicon, text, word: lexicon.rank(text, word, CANDIDATES),
    "disambiguate": lambda lexicon, text, word: lexicon.disambiguate(text, word),
    "senses": lambda lexicon, text, word: lexicon.senses(word),
    "synonyms": lambda lexicon, text, word: lexicon.synonyms(word),
    "suggest_all": lambda lexicon, text, word: list(lexicon.suggest_all(text)),
    "disambiguate_all": lambda lexicon, text, word: list(lexicon.disambiguate_all(text)),
    "augment": lambda lexicon, text, word: lexicon.augment(text),
}


@pytest.fixture(scope="module")
def sentences(english):
    return examples(english)


def queries(texts):
    pairs = iter([(text, longest_word(text)) for text in texts])
    return lambda: (next(pairs), {})


@pytest.mark.benchmark(group="one sentence")
@pytest.mark.parametrize("name", CALLS)
def test_one_sentence(benchmark, english_path, sentences, name):
    lexicon, answers = inlieu.load(english_path), []

    def call(text, word):
        answers.append(bool(CALLS[name](lexicon, text, word)))

    benchmark.pedantic(call, setup=queries(sentences), **ROUNDS)
    assert any(answers)


@pytest.mark.benchmark(group=f"{LARGE:,} sentences as one text")
@pytest.mark.parametrize("name", ["suggest", "suggest_all", "disambiguate_all", "augment"])
def test_a_long_text(benchmark, english_path, sentences, name):
    texts = iter([" ".join(sentences[n * LARGE :][:LARGE]) + " The end." for n in range(4)])
    lexicon = inlieu.load(english_path)
    assert benchmark.pedantic(
        lambda: CALLS[name](lexicon, next(texts), "end"), rounds=3, warmup_rounds=1
    )


@pytest.mark.benchmark(group="one sentence")
def test_nltk_lesk(benchmark, sentences):
    os.environ["NLTK_DATA"] = str(nltk_data())
    from nltk.wsd import lesk

    answers = []
    benchmark.pedantic(
        lambda text, word: answers.append(lesk(text.split(), word)),
        setup=queries(sentences),
        **ROUNDS,
    )
    assert any(answers)


@pytest.mark.benchmark(group="one sentence")
def test_http(benchmark, serve, english_path, sentences):
    """On a connection that is kept open."""
    connection = HTTPConnection(serve("--bundle", english_path).removeprefix("http://"))
    lines = iter([line.encode() for line in requests(sentences)])

    def ask():
        connection.request("POST", "/api/suggest", next(lines))
        return connection.getresponse().read()

    assert b"substitutes" in benchmark.pedantic(ask, **ROUNDS)
    connection.close()
