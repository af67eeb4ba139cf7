"""One CoInCo file under the thesis's protocol, as the Evaluate view asks about it."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from inlieu import shapes
from inlieu.caching import cached
from inlieu.errors import DataError, QueryError
from inlieu.evaluation import protocols
from inlieu.evaluation.catvar import ThroughNouns
from inlieu.evaluation.coinco import Coinco, read_coinco
from inlieu.evaluation.contest import reported
from inlieu.evaluation.enriched import write_enriched
from inlieu.evaluation.items import read_bytes
from inlieu.evaluation.report import Tally
from inlieu.evaluation.substitute_runs import thesis_answers
from inlieu.evaluation.systems import Ours
from inlieu.lexicon import Lexicon


class Setting(NamedTuple):
    method: str | None
    context: int | None
    catvar: bool
    without: tuple[str, ...]


class Study:
    def __init__(
        self, lexicon: Lexicon, corpus: Coinco, name: str, training: set[str] | None
    ) -> None:
        """`training` holds the ids of the dev split, if they are known."""
        self._lexicon, self._corpus, self._name, self.training = lexicon, corpus, name, training
        self._items = {item.id: item for item in corpus.items}

    @classmethod
    def of_path(cls, lexicon: Lexicon, path: str | None) -> "Study":
        corpus = read_coinco(path)
        try:
            return cls(lexicon, corpus, corpus.path.name, corpus.ids("dev"))
        except DataError:
            return cls(lexicon, corpus, corpus.path.name, None)

    @classmethod
    def of_upload(cls, lexicon: Lexicon, data: bytes, training: set[str] | None) -> "Study":
        with TemporaryDirectory() as folder:
            path = Path(folder, "coinco.xml.gz" if data.startswith(b"\x1f\x8b") else "coinco.xml")
            path.write_bytes(data)
            try:
                read_bytes(path, "CoInCo")  # for its limit on what a file unpacks to
                return cls(lexicon, read_coinco(path), "your file", training)
            except DataError as error:
                raise DataError(str(error).replace(str(path), "the file")) from None

    def outline(self) -> dict[str, Any]:
        """Targets come in the order of a run's gaps."""
        sentences = [
            {
                "file": passage.file,
                "before": passage.before,
                "after": passage.after,
                "tokens": passage.sentence.forms,
                "targets": [
                    {
                        "id": id,
                        "lemma": lemma,
                        "tag": tag,
                        "token": token,
                        "training": id in (self.training or ()),
                    }
                    for id, lemma, _, tag, _, token, _ in passage.targets
                ],
            }
            for passage in self._corpus.passages
        ]
        return {"name": self._name, "split": self.training is not None, "sentences": sentences}

    @cached(4)
    def _system(self, setting: Setting) -> Ours:
        lexicon = (
            Lexicon(self._lexicon.bundle, (), setting.without) if setting.without else self._lexicon
        )
        return Ours(lexicon, setting.method, setting.context)

    @cached(16)
    def _tally(self, setting: Setting) -> Tally:
        items = self._corpus.items
        return protocols.thesis(
            items, thesis_answers(self._system(setting), self._corpus, items, setting.catvar)
        )

    def run(self, setting: Setting) -> dict[str, Any]:
        tally = self._tally(setting)
        data: dict[str, object] = {
            "data": "coinco",
            "protocol": "thesis",
            "catvar": setting.catvar and "yes",
        }
        report = reported(data, [self._system(setting)], [tally], seen=self.training != set())
        return report | {"gaps": [round(100 * gap, 2) for gap in tally.columns["gap"]]}

    def target(self, setting: Setting, id: str) -> dict[str, Any]:
        if id not in self._items:
            raise QueryError(f"the corpus has no target {id!r}")
        system, item = self._system(setting), self._items[id]
        target = next(system.targets([item]))
        if setting.catvar:
            target = ThroughNouns(system.method, self._corpus.sentences).looked_up(target)
        answer = next(thesis_answers(system, self._corpus, [item], setting.catvar))
        return {
            "gold": sorted(item.gold.items(), key=lambda pair: -pair[1]),
            "substitutes": list(zip(*answer)),
            "senses": [
                shapes.sense(s, True)
                for s in system.lexicon.explainer.senses(system.method, target)
            ],
        }

    def enriched(self, setting: Setting) -> bytes:
        items, file = self._corpus.items, io.BytesIO()
        write_enriched(
            file, self._corpus, items, self._tally(setting), self._system(setting), setting.catvar
        )
        return file.getvalue()
