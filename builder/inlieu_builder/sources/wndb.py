"""WordNet's database files (wndb(5)), in a folder, a zip or a tar archive.

Byte offsets serve as names only and are never sought, so CRLF line ends and Debian's patches do no
harm. A sense's id is made from its first sense key, which is the same in all copies of a version.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from inlieu.archives import members
from inlieu.bundle.schema import Label, Relation
from inlieu.errors import DataError
from inlieu_builder.records import Inflection, Lemma, Record, Sense, WordList
from inlieu_builder.sources.labels import domain_labels, labels_in_gloss, usage_labels
from inlieu_builder.sources.streams import parse_lines

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_WANTED = re.compile(
    r"(data|index)\.(noun|verb|adj|adv)|(noun|verb|adj|adv)\.exc|index\.sense|cntlist\.rev"
)
_POINTERS = {
    **dict.fromkeys(["@", "@i"], Relation.HYPERNYM),
    **dict.fromkeys(["~", "~i"], Relation.HYPONYM),
    **dict.fromkeys(["&", "$"], Relation.SIMILAR),
    **dict.fromkeys(["+", "\\", "<", "="], Relation.DERIVED),
    **dict.fromkeys(["#m", "#s", "#p", "%m", "%s", "%p"], Relation.PART),
    **dict.fromkeys(["*", ">"], Relation.OTHER),
    **{"^": Relation.ALSO, "!": Relation.ANTONYM, ";c": Relation.TOPIC},
}
_SYNSET_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_MARKER = re.compile(r"\((a|p|ip)\)$")

T = TypeVar("T")


class Synset(NamedTuple):
    name: str  # as in "02084071-n"
    type: str
    lexfile: int
    words: list[tuple[str, int]]  # with their lex_ids
    pointers: list[tuple[str, str, int, int]]  # symbol, synset, from word, to word (0: all)
    text: str


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = _load(path)
        self.open = b"Open English" in self._files.get("data.noun", b"")[:400]  # says its licence
        self.synsets = {
            synset.name: synset
            for suffix in FILES.values()
            for synset in self.parse(f"data.{suffix}", _synset)
        }
        self.ranks = dict(
            r for suffix in FILES.values() for r in self.parse(f"index.{suffix}", _ranks)
        )
        # Debian packs index.sense apart; without it keys are worked out, and counted by cntlist.rev.
        self._indexed = dict(self.parse("index.sense", _indexed, required=False))
        self._counts = dict(self.parse("cntlist.rev", _counted, required=False))

    def parse(
        self, name: str, parse: Callable[[str], Iterable[T]], required: bool = True
    ) -> Iterator[T]:
        if name not in self._files and required:
            raise DataError(f"{self.path} is not a WordNet database: it has no {name}")
        return parse_lines(
            f"{self.path}/{name}",
            io.BytesIO(self._files.get(name, b"")),
            "WordNet data",
            lambda line: () if line.startswith(b"  ") else parse(line.decode()),  # the licence
        )

    def key(self, synset: Synset, index: int) -> tuple[str, int]:
        """The sense key of a synset's word, and its count."""
        word, lex_id = synset.words[index]
        if found := self._indexed.get((word.lower(), synset.name)):
            return found
        head = ":"
        if synset.type == "s":
            similar = (name for symbol, name, _, _ in synset.pointers if symbol == "&")
            head_word, head_id = self.synsets[next(similar, synset.name)].words[0]
            head = f"{head_word.lower()}:{head_id:02}"
        key = f"{word.lower()}%{_SYNSET_TYPES[synset.type]}:{synset.lexfile:02}:{lex_id:02}:{head}"
        return key, self._counts.get(key, 0)

    def id(self, name: str) -> str:
        return "wordnet:" + self.key(self.synsets[name], 0)[0]


def read(path: Path) -> Iterator[Record]:
    database = Database(path)
    for synset in database.synsets.values():
        try:
            yield from _records(database, synset)
        except LookupError as error:
            raise DataError(f"{path}: synset {synset.name} points to nothing ({error})") from None
    for pos, suffix in FILES.items():
        for form, *lemmas in database.parse(f"{suffix}.exc", lambda s: [s.split()], required=False):
            yield from (Inflection(_spaced(lemma), pos, _spaced(form)) for lemma in lemmas)


def _records(database: Database, synset: Synset) -> Iterator[Record]:
    pos = synset.name[-1]
    gloss, quote, rest = synset.text.partition('"')
    examples = re.findall(r'"([^"]+)(?:"|$)', quote + rest)
    if gloss.strip() and not gloss.rstrip().endswith((";", ":", ",")):  # a quotation in the gloss
        gloss, *quoted = re.split(r';\s*(?=")', synset.text)
        examples = [example.strip('"; ') for example in quoted]
    labels = [labels_in_gloss(gloss)] + [0] * len(synset.words)
    relations = []
    for symbol, name, source, target in synset.pointers:
        if symbol in _POINTERS:
            relations.append((_POINTERS[symbol], database.id(name)))
        if symbol == ";u":
            domain = [_spaced(word) for word, _ in database.synsets[name].words]
            labels[source] |= (
                domain_labels(domain, gloss) if database.open else usage_labels(domain)
            )
        elif symbol == "@i":
            labels[0] |= Label.NAME
        elif symbol == "!" and source:
            opposite = _spaced(database.synsets[name].words[target - 1][0])
            yield WordList(_spaced(synset.words[source - 1][0]), pos, "antonym", (opposite,))
    lemmas = []
    for index, (word, _) in enumerate(synset.words):
        key, tagged = database.key(synset, index)
        rank = database.ranks.get((word.lower(), synset.name), 0)
        lemmas.append(Lemma(_spaced(word), labels[index + 1], key, rank, tagged))
    yield Sense(
        database.id(synset.name),
        pos,
        tuple(lemmas),
        gloss.strip(" ;:,"),
        tuple(examples),
        labels=labels[0],
        relations=tuple(dict.fromkeys(relations)),
    )


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _name(offset: str, kind: str) -> str:
    return f"{int(offset):08}-{'a' if kind == 's' else kind}"


def _synset(line: str) -> Iterator[Synset]:
    columns, text = line.split("|", 1)
    offset, lexfile, kind, size, *rest = columns.split()
    end = 2 * int(size, 16)
    if kind not in _SYNSET_TYPES or not end:
        raise ValueError("expected a synset type and at least one word")
    words = [(_MARKER.sub("", rest[i]), int(rest[i + 1], 16)) for i in range(0, end, 2)]
    pointers = [
        (rest[i], _name(rest[i + 1], rest[i + 2]), *divmod(int(rest[i + 3], 16), 256))
        for i in range(end + 1, end + 1 + 4 * int(rest[end]), 4)
    ]
    yield Synset(_name(offset, kind), kind, int(lexfile), words, pointers, text.strip())


def _ranks(line: str) -> Iterator[tuple[tuple[str, str], int]]:
    word, pos, count, *rest = line.split()
    for rank, offset in enumerate(rest[-int(count) :], 1):
        yield (word, _name(offset, pos)), rank


def _indexed(line: str) -> Iterator[tuple[tuple[str, str], tuple[str, int]]]:
    key, offset, _, count = line.split()
    word, _, address = key.rpartition("%")
    yield (word, _name(offset, "?nvara"[int(address[0])])), (key, int(count))


def _counted(line: str) -> Iterator[tuple[str, int]]:
    key, _, count = line.split()
    yield re.sub(r"\((a|p|ip)\)", "", key), int(count)


def _load(path: Path) -> dict[str, bytes]:
    """The files that stand beside the first data.noun."""
    folders: dict[PurePosixPath, dict[str, bytes]] = defaultdict(dict)
    for member, content in members(path, lambda member: _WANTED.fullmatch(member.name)):
        folders[member.parent][member.name] = content
    return next((files for _, files in sorted(folders.items()) if "data.noun" in files), {})
