"""CoInCo again, with each target's senses and GAP: figure 5.1 of the thesis."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from lxml import etree

from inlieu.evaluation.catvar import ThroughNouns
from inlieu.evaluation.coinco import Coinco
from inlieu.evaluation.items import Item
from inlieu.evaluation.report import Tally
from inlieu.evaluation.systems import Ours
from inlieu.results import Sense

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_enriched(
    file: BinaryIO,
    corpus: Coinco,
    items: Sequence[Item],
    tally: Tally,
    system: Ours,
    catvar: bool,
) -> None:
    """Streamed, since with all its glosses the corpus grows to tens of megabytes."""
    gaps = dict(zip((item.id for item in items), tally.columns["gap"]))
    summary = {
        "tokenCount": str(len(items)),
        "totalratio": f"{100 * sum(gaps.values()):.4f}",
        "systemsGAP": f"{tally.totals()['gap']:.4f}",
    }
    targets = system.targets(items)
    if catvar:
        targets = map(ThroughNouns(system.method, corpus.sentences).looked_up, targets)
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("document", summary):
            for passage in corpus.passages:
                sent = etree.Element("sent", MASCfile=passage.file, MASCsentID=passage.id)
                _add(sent, "precontext", passage.before)
                _add(sent, "targetsentence", passage.text)
                _add(sent, "postcontext", passage.after)
                tokens = _add(sent, "tokens")
                for id, lemma, _, tag, gold, place, problematic in passage.targets:
                    if id in gaps:
                        token = _add(
                            tokens, "token", id=id, lemma=lemma, posMASC=tag, posTT=passage.tree_tags[place],
                            problematic="yes" if problematic else "no",
                            wordform=passage.sentence.forms[place], gap=f"{100 * gaps[id]:.4f}",
                        )  # fmt: skip
                        senses = system.lexicon.explainer.senses(system.method, next(targets))
                        _enrich(token, gold, senses)
                if len(tokens):
                    xml.write(sent, pretty_print=True)


def _enrich(token: Any, gold: dict[str, int], senses: Iterable[Sense]) -> None:
    substitutions = _add(token, "substitutions")
    for lemma, count in gold.items():
        _add(substitutions, "subs", freq=str(count), lemma=lemma)
    synsets = _add(token, "synsets")
    for sense in senses:
        shared = sense.evidence.words
        synset = _add(
            synsets,
            "synset",
            id=sense.id,
            intersection=str(len(shared)),
            intersectionset=", ".join(shared),
        )
        glosses, words = _add(synset, "glosses"), _add(synset, "senses")
        for part in sense.parts:
            if part.gloss:
                _add(glosses, "gloss", "; ".join([part.gloss, *(f'"{e}"' for e in part.examples)]))
        for word in dict.fromkeys(word for part in sense.parts for word in part.synonyms):
            _add(words, "sense", word)


def _add(parent: Any, tag: str, text: str = "", **attributes: str) -> Any:
    element = etree.SubElement(
        parent, tag, {k: _NOT_XML.sub(" ", v) for k, v in attributes.items()}
    )
    element.text = _NOT_XML.sub(" ", text) or None
    return element
