"""SemCor 3.0, in its original SGML: a folder, or the archive as it is published."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu.evaluation.items import data_file
from inlieu.files import StrPath

MAX_FILE = 16 << 20  # bytes; the largest has 200 kB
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
    found = False
    for name, content in sorted(_files(file)):
        if re.search(rf"{parts}/tagfiles/br-\w+$", name):
            found = True
            sentences = content.decode("latin-1").split("<s ")[1:]
            yield [[_word(*token) for token in _TOKEN.findall(sentence)] for sentence in sentences]
    if not found:
        raise DataError(f"{file} is not SemCor: it has no brown1/tagfiles")


def _files(file: Path) -> Iterator[tuple[str, bytes]]:
    if file.name == "br-a01":
        yield from ((p.as_posix(), p.read_bytes()) for p in file.parents[2].glob("*/tagfiles/br-*"))
        return
    import tarfile  # which is slow to import, and no other evaluation needs

    try:
        with tarfile.open(file) as archive:
            for member in archive:
                if member.size > MAX_FILE:
                    raise DataError(f"{file} is not SemCor: {member.name} is too large")
                if member.isfile() and (content := archive.extractfile(member)):
                    yield member.name, content.read()
    except (tarfile.TarError, EOFError, zlib.error):
        raise DataError(f"{file} is not SemCor: it is no whole tar archive") from None


def _word(attributes: str, form: str) -> Word:
    given = dict(_ATTRIBUTE.findall(attributes))
    lemma, address = given.get("lemma", ""), given.get("lexsn", "").split(";")[0]
    if not address or "pn" in given or address[0] not in "12345":
        return Word(form, given.get("pos", form), "", "", "")
    address = re.sub(r"\((a|p|ip)\)", "", address)
    pos = "?nvara"[int(address[0])]
    return Word(form, given.get("pos", ""), lemma.replace("_", " "), pos, f"{lemma}%{address}")
