"""Warm queries, for pytest-benchmark. Each round goes through all the sentences."""

import json
import os
from http.client import HTTPConnection
from itertools import cycle

import pytest

from benchmarks.processes import nltk_data

QUERIES = [
    ("The committee will review the proposal before the end of the month.", "review", "v"),
    ("A cold wind blew across the open field and rattled the gate.", "field", "n"),
    ("His answer was sharp, but nobody in the room seemed to mind.", "sharp", "a"),
    ("They charge a small fee for every transfer made abroad.", "charge", "v"),
    ("The plant closed last spring after a long strike.", "plant", "n"),
]


@pytest.mark.parametrize("method", [None, "lesk"])
def test_suggest(benchmark, english, method):
    assert any(benchmark(lambda: [english.suggest(t, w, method=method) for t, w, _ in QUERIES]))


def test_disambiguate(benchmark, english):
    assert all(benchmark(lambda: [english.disambiguate(t, w) for t, w, _ in QUERIES]))


def test_nltk_lesk(benchmark):
    os.environ["NLTK_DATA"] = str(nltk_data())
    from nltk.wsd import lesk

    lesk(["warm"], "up")
    assert all(benchmark(lambda: [lesk(t.split(), w, pos) for t, w, pos in QUERIES]))


def test_http(benchmark, serve, english_path):
    """One request a round, on a connection that is kept open."""
    connection = HTTPConnection(serve("--bundle", english_path).removeprefix("http://"))
    requests = cycle(
        json.dumps({"text": text, "target": word}).encode() for text, word, _ in QUERIES
    )

    def ask():
        connection.request("POST", "/api/suggest", next(requests))
        return connection.getresponse().read()

    assert b"substitutes" in benchmark.pedantic(ask, rounds=500, warmup_rounds=5)
    connection.close()
