"""`inlieu synonyms`: a line for each word, also as the synonym file of Solr and Elasticsearch."""

import re
from collections.abc import Iterable
from typing import Any

from inlieu import shapes
from inlieu.lexicon import Lexicon
from inlieu.streams.lines import check_decoded
from inlieu.streams.parallel import Job


class Synonyms(Job):
    def __init__(self, lexicon: Lexicon, format: str, **how: Any) -> None:
        self._lexicon, self._format, self._how = lexicon, format, how

    def answer(self, content: str) -> str:
        check_decoded(content)
        if not (word := " ".join(content.split())):
            return ""
        found = self._lexicon.synonyms(word, **self._how)
        if self._format == "json":
            listed = [{"text": s.text, "lemma": s.lemma, "score": round(s.score, 6)} for s in found]
            return shapes.dumps({"word": word, "synonyms": listed}) + "\n"
        texts = [synonym.text for synonym in found]
        if self._format == "solr":
            return solr_rule(word, texts) + "\n" if texts else ""
        return f"{word}\t{', '.join(texts)}\n"


def solr_rule(word: str, synonyms: Iterable[str]) -> str:
    """A one-way rule that keeps the word itself: "car" finds "auto", but "auto" need not find "car"."""
    return f"{_escaped(word)} => {', '.join(map(_escaped, [word, *synonyms]))}"


def _escaped(term: str) -> str:
    return re.sub(r"[\\,=#]", r"\\\g<0>", term)
