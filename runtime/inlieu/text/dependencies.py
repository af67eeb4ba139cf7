"""Dependency triples, from spaCy's labels or Universal Dependencies'. Only the `corpus` extra parses."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from inlieu.errors import InlieuError
from inlieu.text.morphology import POS_OF_CLASS

PARSER = "en_core_web_sm"
_RELATIONS = {
    **dict.fromkeys(["dobj", "obj", "nsubjpass", "nsubj:pass"], "object"),
    **dict.fromkeys(["poss", "nmod:poss"], "possessor"),
    **dict.fromkeys(["xcomp", "acomp", "attr", "oprd"], "complement"),
    **dict.fromkeys(["conj", "appos"], "and"),
    **{"nsubj": "subject", "amod": "adjective", "compound": "compound", "advmod": "adverb"},
}


class Node(NamedTuple):
    lemma: str
    kind: str  # a universal part of speech
    head: int  # its place in the sentence, or -1
    relation: str


def triples(nodes: Sequence[Node]) -> Iterator[tuple[int, str, int]]:
    """(word, relation, word), by their places, both ways round. A preposition becomes the relation."""
    markers = {node.head: node.lemma for node in nodes if node.relation == "case"}
    for place, (_, _, head, label) in enumerate(nodes):
        relation = _RELATIONS.get(label)
        if label == "pobj" and head >= 0:
            relation, head = nodes[head].lemma, nodes[head].head
        elif not relation and label.startswith(("obl", "nmod")):
            relation = markers.get(place)
        if relation and head >= 0 and _counts(nodes[head]) and _counts(nodes[place]):
            yield head, relation, place
            yield place, relation if relation == "and" else f"{relation}'", head


def _counts(node: Node) -> bool:
    return node.kind in POS_OF_CLASS and len(node.lemma) < 40 and node.lemma.isalpha()


@cache
def parser() -> Any:
    import spacy

    try:
        return spacy.load(PARSER, exclude=["ner"])
    except OSError:
        raise InlieuError(
            f"spaCy has no English parser; run: python -m spacy download {PARSER}"
        ) from None


def parsed(doc: Any) -> list[Node]:
    return [
        Node(t.lemma_.lower(), t.pos_, -1 if t.head.i == t.i else t.head.i, t.dep_) for t in doc
    ]
