"""What is scored: one of our methods, or a file of another system's answers."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from inlieu.errors import DataError
from inlieu.evaluation.items import Answer, AnyItem, Item
from inlieu.evaluation.ls07 import semeval_line
from inlieu.evaluation.wsd import Instance
from inlieu.lexicon import Lexicon, window
from inlieu.methods.base import Ranking, Screen
from inlieu.streams.lines import json_object, reading
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.sentence import Context, Occurrence
from inlieu.text.tokens import normalise

Pools = Mapping[str, Sequence[str]]
_UNANSWERED = Answer()


class System(Protocol):
    trained: bool

    def signature(self) -> dict[str, object]: ...

    def substitutes(self, items: Sequence[AnyItem], screen: Screen) -> Iterator[Answer]: ...

    def orders(self, items: Sequence[AnyItem], pools: Pools) -> Iterator[Sequence[str]]: ...


class Ours:
    """It calls what `suggest` and `rank` call, and stops short only of fitting words into text."""

    def __init__(self, lexicon: Lexicon, method: str | None, context: int | None) -> None:
        self.lexicon, self.name = lexicon, method or lexicon.default_method
        self.method = lexicon.method(self.name, "none")
        self.trained, self.window = self.method.trained, window(self.method, context)
        self._spellings = [""] * len(lexicon.inventory.index)  # a million are asked for

    def signature(self) -> dict[str, object]:
        sources = self.lexicon.inventory.source_names(self.lexicon.sources)
        bundle = f"{self.lexicon.bundle.checksum:08x}"
        return {
            "method": self.name,
            "context": self.window,
            "sources": ",".join(sources),
            "bundle": bundle,
        }

    def substitutes(self, items: Sequence[AnyItem], screen: Screen) -> Iterator[Answer]:
        method = self.lexicon.method(self.name, screen)
        return map(self.spelled, map(method.substitutes, method.prepared(self.targets(items))))

    def spelled(self, ranking: Ranking) -> Answer:
        if not ranking.words:
            return _UNANSWERED
        known = self._spellings
        return Answer([known[word] or self._spell(word) for word in ranking.words], ranking.scores)

    def _spell(self, word: int) -> str:
        self._spellings[word] = spelling = self.lexicon.inventory.index.string(word)
        return spelling

    def orders(self, items: Sequence[AnyItem], pools: Pools) -> Iterator[Sequence[str]]:
        method = self.lexicon.method(self.name, "variants")
        for item, target in zip(items, method.prepared(self.targets(items))):
            yield [word for word, _, _ in self.lexicon.ranked(method, target, pools[item.group])]

    def sense_keys(self, instances: Sequence[Instance]) -> Iterator[Sequence[str]]:
        """Of the best sense that WordNet has: these data sets know no others."""
        method, text = self.lexicon.method(self.name, "safe"), self.lexicon.inventory.text
        for target in method.prepared(self.targets(instances)):
            keys = (text(weighed.sense).keys for weighed in method.senses(target))
            yield next(filter(None, keys), ())

    def targets(self, items: Sequence[AnyItem | Instance]) -> Iterator[Occurrence]:
        context = None
        for item in items:
            if not isinstance(item, Item):
                given = item.text, item.span, 1, self.window, item.pos, item.lemma or None
                yield self.lexicon.targets.find(*given, anything=True)[1]
                continue
            if context is None or context.sentence is not item.document[item.sentence]:
                context = Context.at(item.document, item.sentence, self.window)
            yield self._in_corpus(item, context)

    def _in_corpus(self, item: Item, context: Context) -> Occurrence:
        """A corpus's lemmas and tags are a tagger's guesses, so unknown ones fall back as ours do."""
        target = Occurrence(item.lemma.lower(), item.pos, item.tag, context, item.token, item.token)
        if self.method.literal or self.method.inventory.entry(target.lemma, target.pos):
            return target
        readings = self.lexicon.morphology.readings(normalise(context.sentence.forms[item.token]))
        if not readings:
            return target
        lemma, tag, _ = min(
            readings, key=lambda r: (r.lemma != target.lemma, POS_OF_TAG[r.tag] != target.pos)
        )
        return target._replace(lemma=lemma, pos=POS_OF_TAG[tag], tag=tag)


class Predictions:
    """JSON Lines of {"id", "substitutes"}, as `batch` writes them, or SemEval's answer format."""

    trained = False

    def __init__(self, path: str, known: Container[str]) -> None:
        self._path = path
        self._answers: dict[str, Answer] = {}
        with reading(path) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if not line.isspace():
                        self._add(line, known)
                except DataError as error:
                    raise DataError(f"{path}, line {number}: {error}") from None

    def _add(self, line: str, known: Container[str]) -> None:
        if not line.lstrip().startswith("{") and (parsed := semeval_line(line)):
            row: dict[str, Any] = {"id": parsed[0], "substitutes": parsed[1]}
        else:
            row = json_object(line)
        id, listed = str(row.get("id")), row.get("substitutes", [] if "error" in row else None)
        if id not in known or id in self._answers:
            raise DataError(
                f"the id {id!r} {'stands twice' if id in known else 'is not in the data set'}"
            )
        scores: dict[str, float] = {}
        for rank, entry in enumerate(listed if isinstance(listed, list) else [None]):
            given = entry if isinstance(entry, dict) else {"lemma": entry}
            word, score = given.get("lemma", given.get("text")), given.get("score", -rank)
            if not isinstance(word, str) or not isinstance(score, int | float) or score != score:
                raise DataError(
                    '"substitutes" must list strings, or objects with "lemma" and "score"'
                )
            scores.setdefault(word.strip(), score)
        # Equal scores go in alphabetical order, so that no order copied from the gold can help.
        words = sorted(scores, key=lambda word: (-scores[word], word))
        self._answers[id] = Answer(words, [scores[word] for word in words])

    def signature(self) -> dict[str, object]:
        return {"predictions": Path(self._path).name}

    def substitutes(self, items: Sequence[AnyItem], screen: Screen) -> Iterator[Answer]:
        return (self._answers.get(item.id, _UNANSWERED) for item in items)

    def orders(self, items: Sequence[AnyItem], pools: Pools) -> Iterator[Sequence[str]]:
        """The pool, in the answer's order; what the answer lacks comes last."""
        for item, answer in zip(items, self.substitutes(items, "none")):
            ranks = {word: rank for rank, word in enumerate(answer.words)}
            yield (
                sorted(pools[item.group], key=lambda word: ranks.get(word, len(ranks)))
                if ranks
                else ()
            )
