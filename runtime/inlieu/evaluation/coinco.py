"""CoInCo (Kremer et al. 2014): every content word of 2,474 sentences, with its substitutes."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import itemgetter
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from lxml import etree

from inlieu.errors import DataError
from inlieu.evaluation.items import Item, data_file, read_elements
from inlieu.files import StrPath
from inlieu.text.sentence import Sentence

# TreeTagger's tags, where they differ from Penn's
_PENN = {"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "SENT": ".", "IN/that": "IN"} | {
    f"V{verb}{form}": f"VB{form}" for verb in "VH" for form in ("", "D", "G", "N", "P", "Z")
}
_keys: Any = etree._Element.keys
_values: Any = etree._Element.values
_count = lru_cache(64)(int)
_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}


class Passage(NamedTuple):
    """One <sent> of the file."""

    file: str
    id: str
    text: str
    before: str
    after: str
    sentence: Sentence
    tree_tags: list[str]
    targets: list[tuple[Any, ...]]  # the first fields of their Items


class Coinco(NamedTuple):
    path: Path
    passages: list[Passage]  # in reading order
    items: list[Item]

    @property
    def sentences(self) -> list[Sentence]:
        return [passage.sentence for passage in self.passages]

    def ids(self, split: str) -> set[str]:
        """The targets of the official dev or test split, which are listed beside the corpus."""
        listing = self.path.with_name(f"{split}set-tokenIDs.txt")
        if not listing.is_file():
            raise DataError(f"the {split} split needs {listing}; get it, or use --split all")
        return set(listing.read_text("utf-8-sig").split())

    def split(self, name: str) -> list[Item]:
        if name == "all":
            return self.items
        ids = self.ids(name)
        return [item for item in self.items if item.id in ids]


def read_coinco(path: StrPath | None) -> Coinco:
    file = data_file(path, "coinco", "coinco.xml*")
    documents: dict[str, list[tuple[int, Passage]]] = defaultdict(list)
    for element in read_elements(file, "sent", "CoInCo"):
        try:
            passage = _passage(element)
            number = int(re.sub(r"\D", "", passage.id))
        except (KeyError, ValueError, TypeError, AttributeError, IndexError):
            raise DataError(
                f"{file} is not CoInCo: the <sent> at line {element.sourceline} is malformed"
            ) from None
        documents[passage.file].append((number, passage))
    # The file interleaves its documents, and its own pre- and postcontexts are often wrong.
    corpus = Coinco(file, [], [])
    for _, numbered in sorted(documents.items()):
        passages = [passage for _, passage in sorted(numbered, key=lambda pair: pair[0])]
        document = [passage.sentence for passage in passages]
        corpus.passages.extend(passages)
        for index, passage in enumerate(passages):
            corpus.items.extend([Item._make((*t, document, index)) for t in passage.targets])
    if not corpus.items:
        raise DataError(f"{file} is not CoInCo: it has no targets")
    return corpus


def _passage(element: Any) -> Passage:
    before, text, after, tokens = element
    columns, tokens = _columns(tokens), list(tokens)
    names = "wordform", "lemma", "posTT"
    forms, lemmas, tree_tags = ([intern(token.get(name)) for token in tokens] for name in names)
    tags, targets = list(map(_PENN.get, tree_tags, tree_tags)), []
    for place in compress(count(), map(len, tokens)):
        # The two taggers disagree on 7% of targets. MASC's was the one shown to annotators.
        token = tokens[place]
        id, tag, gold = token.get("id"), intern(token.get("posMASC")), _gold(token[0], columns)
        tags[place], problematic = _PENN.get(tag, tag), token.get("problematic") == "yes"
        targets.append((id, lemmas[place], _POS[tag[0]], tag, gold, place, problematic))
    if "<unknown>" in lemmas:
        lemmas = [form if lemma == "<unknown>" else lemma for form, lemma in zip(forms, lemmas)]
    sentence = Sentence(forms, list(map(intern, map(str.lower, lemmas))), tags)
    file, id = element.attrib["MASCfile"], element.attrib["MASCsentID"]
    before, text, after = (intern((part.text or "").strip()) for part in (before, text, after))
    return Passage(file, id, text, before, after, sentence, tree_tags, targets)


def _columns(tokens: Any) -> Callable[[list[str]], tuple[str, str]]:
    """Attributes are read by place, which takes half the time of asking for each by name."""
    names = next(map(_keys, tokens.iter("subst")), ["lemma", "freq"])
    return itemgetter(names.index("lemma"), names.index("freq"))


def _gold(substitutions: Any, columns: Callable[[list[str]], tuple[str, str]]) -> dict[str, int]:
    gold = {intern(word): _count(n) for word, n in map(columns, map(_values, substitutions))}
    if len(gold) < len(substitutions):  # a word that is listed in two classes
        gold = dict.fromkeys(gold, 0)
        for word, n in map(columns, map(_values, substitutions)):
            gold[word] += int(n)
    return gold
