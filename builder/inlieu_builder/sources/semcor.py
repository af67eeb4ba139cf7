"""SemCor: sentences whose words people tagged with WordNet's senses."""

from collections.abc import Iterator
from pathlib import Path

from inlieu.evaluation.semcor import read_semcor
from inlieu_builder.records import TaggedSentence

_PLAIN = {"``": '"', "''": '"'}


def read(path: Path) -> Iterator[TaggedSentence]:
    for document, sentences in enumerate(read_semcor(path)):
        for words in sentences:
            forms: list[str] = []
            senses = []
            for word in words:
                first = len(forms)
                forms += filter(None, _PLAIN.get(word.form, word.form).split("_"))
                if word.key and len(forms) > first:
                    senses.append((first, len(forms) - 1, word.lemma, word.pos, word.key))
            yield TaggedSentence(document, forms, tuple(senses))
