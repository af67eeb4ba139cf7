"""WN-LMF, the XML of Open English WordNet. It gives the same records as `wndb` does."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from inlieu.bundle.schema import Label, Relation
from inlieu.errors import DataError
from inlieu_builder.records import Inflection, Lemma, Record, Sense, WordList
from inlieu_builder.sources.labels import domain_labels, labels_in_gloss
from inlieu_builder.sources.markup import plain_text
from inlieu_builder.sources.streams import MALFORMED
from inlieu_builder.sources.xml import read_elements

_KIND = "a WN-LMF wordnet"
_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_RELATIONS = {
    name: relation
    for relation, names in {
        Relation.HYPERNYM: "hypernym instance_hypernym",
        Relation.HYPONYM: "hyponym instance_hyponym",
        Relation.SIMILAR: "similar",
        Relation.ALSO: "also",
        Relation.ANTONYM: "antonym",
        Relation.DERIVED: "derivation pertainym participle attribute",
        Relation.PART: "holo_member holo_substance holo_part mero_member mero_substance mero_part",
        Relation.TOPIC: "domain_topic",
        Relation.OTHER: "entails causes",
    }.items()
    for name in names.split()
}
# "oewn-gross__5.00.00.conspicuous.00" spells a sense key in the characters that an XML id allows.
_ADDRESS = re.compile(r"__(\d)\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")

Links = list[tuple[str, str]]  # a relation's name and its target's id


class Member(NamedTuple):
    """A word in one synset, which LMF calls a sense."""

    id: str
    entry: str
    lemma: Lemma
    links: Links


class Synset(NamedTuple):
    id: str
    pos: str
    members: list[Member]
    gloss: str
    examples: tuple[str, ...]
    links: Links

    @property
    def sense_id(self) -> str:
        return f"wordnet:{self.members[0].lemma.key or self.id}"


def read(path: Path) -> Iterator[Record]:
    members: dict[str, list[Member]] = defaultdict(list)  # entries come before synsets
    synsets = []
    for element in read_elements(path, ["LexicalEntry", "Synset"], _KIND):
        try:
            if element.tag == "LexicalEntry":
                yield from _entry(element, members)
            elif found := members.get(element.attrib["id"]):
                synsets.append(_synset(element, found))
        except MALFORMED as error:
            raise DataError(
                f"{path}, line {element.sourceline}: not {_KIND} (missing or bad: {error})"
            ) from None
    # A link to a synset counts as one to its first word.
    targets = {s.id: (s, s.members[0].lemma.word) for s in synsets}
    targets |= {m.id: (s, m.lemma.word) for s in synsets for m in s.members}
    for synset in synsets:
        yield from _records(synset, targets)


def _entry(entry: Any, members: dict[str, list[Member]]) -> Iterator[Inflection]:
    """Add an entry's senses to their synsets' `members`, and give its irregular forms."""
    if (head := entry.find("Lemma")) is None:
        raise KeyError("Lemma")
    word, pos = head.attrib["writtenForm"], _POS.get(head.attrib["partOfSpeech"])
    if not (pos and entry.getparent().get("language", "en").partition("-")[0] == "en"):
        return
    for place, sense in enumerate(entry.iterfind("Sense")):
        rank = int(sense.get("n", place)) + 1
        lemma = Lemma(word, 0, _key(word, sense), rank, int(sense.findtext("Count", 0)))
        id, synset = sense.attrib["id"], sense.attrib["synset"]
        members[synset].append(Member(id, entry.get("id"), lemma, _links(sense)))
    for form in entry.iterfind("Form"):
        yield Inflection(word, pos, form.attrib["writtenForm"])


def _key(word: str, sense: Any) -> str:
    for name, value in sense.items():
        if name.endswith("}identifier") and "%" in value:  # dc's address differs between versions
            return value
    if not (found := _ADDRESS.search(sense.attrib["id"])):
        return ""
    address = re.sub("-ap(?:os)?-", "'", ":".join(found.groups())).replace("-sp-", "_")
    return f"{word.lower().replace(' ', '_')}%{address}"


def _links(element: Any) -> Links:
    links = element.iterfind(f"{element.tag}Relation")
    return [(link.attrib["relType"], link.attrib["target"]) for link in links]


def _synset(element: Any, members: list[Member]) -> Synset:
    order = {id: place for place, id in enumerate(element.get("members", "").split())}
    examples = (plain_text(example.text or "") for example in element.iterfind("Example"))
    return Synset(
        element.attrib["id"],
        _POS[element.attrib["partOfSpeech"]],
        sorted(members, key=lambda m: order.get(m.id, order.get(m.entry, len(order)))),
        plain_text(element.findtext("Definition", "")),
        tuple(filter(None, (example.strip('" ') for example in examples))),
        _links(element),
    )


def _records(synset: Synset, targets: dict[str, tuple[Synset, str]]) -> Iterator[Record]:
    def labels(links: Links) -> int:
        # A domain is known by all its words, whose order changes: "slang" may follow "vernacular".
        domains = (targets[id][0] for name, id in links if name == "exemplifies" and id in targets)
        names = {member.lemma.word for domain in domains for member in domain.members}
        instance = any(name == "instance_hypernym" for name, _ in links)
        return domain_labels(names, synset.gloss) | Label.NAME * instance

    for member in synset.members:
        for name, id in member.links:
            if name == "antonym" and id in targets:
                yield WordList(member.lemma.word, synset.pos, "antonym", (targets[id][1],))
    relations = (
        (_RELATIONS[name], targets[id][0].sense_id)
        for links in (synset.links, *(member.links for member in synset.members))
        for name, id in links
        if name in _RELATIONS and id in targets
    )
    yield Sense(
        synset.sense_id,
        synset.pos,
        tuple(member.lemma._replace(labels=labels(member.links)) for member in synset.members),
        synset.gloss,
        synset.examples,
        labels=labels_in_gloss(synset.gloss) | labels(synset.links),
        relations=tuple(dict.fromkeys(relations)),
    )
