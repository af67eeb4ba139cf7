"""SemCor 3.0, in its original SGML: a folder, or the archive as it is published."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inlieu.archives import members
from inlieu.errors import DataError
from inlieu.evaluation.items import data_file
from inlieu.files import StrPath

# No XML parser takes it: attributes are unquoted, and ampersands bare.
_TOKEN = re.compile(r"<(?:wf|punc)([^<>]*)>([^<]*)<")
_ATTRIBUTE = re.compile(r'(\w+)="?([^ "]*)')


class Word(NamedTuple):
    form: str  # with underscores, if a phrase
    tag: str
    lemma: str
    pos: str
    key: str  # the first WordNet sense key; "" for names and for what is untagged


def read_semcor(path: StrPath | None, parts: str = "brown[12v]") -> Iterator[list[list[Word]]]:
    """Documents, as lists of sentences. In the part brownv only verbs have senses."""
    file = data_file(path, "semcor", "semcor*.t*gz", "br-a01")
    place = file.parents[2] if file.name == "br-a01" else file
    wanted = re.compile(rf"{parts}/tagfiles/br-\w+$")
    if not (documents := sorted(members(place, lambda member: wanted.search(str(member))))):
        raise DataError(f"{file} is not SemCor: it has no brown1/tagfiles")
    for _, content in documents:
        sentences = content.decode("latin-1").split("<s ")[1:]
        yield [[_word(*token) for token in _TOKEN.findall(sentence)] for sentence in sentences]


def _word(attributes: str, form: str) -> Word:
    given = dict(_ATTRIBUTE.findall(attributes))
    lemma, address = given.get("lemma", ""), given.get("lexsn", "").split(";")[0]
    if not address or "pn" in given or address[0] not in "12345":
        return Word(form, given.get("pos", form), "", "", "")
    address = re.sub(r"\((a|p|ip)\)", "", address)
    pos = "?nvara"[int(address[0])]
    return Word(form, given.get("pos", ""), lemma.replace("_", " "), pos, f"{lemma}%{address}")
