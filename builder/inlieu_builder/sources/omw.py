"""The Open Multilingual WordNet's tab files: a synset, `eng:lemma` and a word a line."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from inlieu_builder import packaged
from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources import wndb
from inlieu_builder.sources.markup import without_markup
from inlieu_builder.sources.streams import read_lines


def read(path: Path) -> Iterator[Sense]:
    # A synset's rows need not be neighbours.
    synsets: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, pos, kind, text in read_lines(path, "an OMW row", _Rows().parse):
        synsets[id, pos][kind].append(text)
    for (id, pos), rows in synsets.items():
        if words := dict.fromkeys(word.replace("_", " ") for word in rows["lemma"]):
            gloss, examples = "; ".join(rows["def"]), tuple(rows["exe"])
            yield without_markup(Sense(id, pos, tuple(map(Lemma, words)), gloss, examples))


class _Rows:
    language = "eng"  # of rows that name none; the header says

    @cached_property
    def wordnet(self) -> wndb.Database:
        """Offsets are Princeton's of version 3.0, whichever WordNet is the backbone."""
        return wndb.Database(packaged.wordnet_archive())

    def parse(self, line: bytes) -> Iterator[tuple[str, str, str, str]]:
        name, *cells = (cell.strip() for cell in line.decode().split("\t"))
        if name.startswith("#"):
            self.language = cells[0] if cells else self.language
            return
        if len(cells) < 2:
            raise ValueError("expected a synset, a type and a text, with tabs between")
        language, _, kind = cells[0].rpartition(":")
        if (language or self.language) == "eng" and kind in ("lemma", "def", "exe") and cells[-1]:
            name = name.replace("-s", "-a")
            if name not in self.wordnet.synsets:
                raise ValueError(f"WordNet 3.0 has no synset {name[:40]!r}")
            yield self.wordnet.id(name), name[-1], kind, cells[-1]
