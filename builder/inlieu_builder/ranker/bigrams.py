"""How well a form sits beside another, from the bigrams of CMU Sphinx's language model."""

import struct
from math import log

import numpy as np

from inlieu.bundle.arrays import pack_array
from inlieu.bundle.container import Sections
from inlieu.errors import DataError
from inlieu.methods.local_fit import FORM_TAGS, PMI_STEP, SENTENCE_EDGE
from inlieu.text.morphology import POS_OF_TAG, Morphology
from inlieu_builder.packaged import trigram_file, trigram_model
from inlieu_builder.ranker.graph import Graph

_MAGIC = b"Trie Language Model"
_NATS = log(1.0001)  # the base of Sphinx's logarithms


def _read_model() -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Words, their log probabilities, and the bigrams' first words, second words and log P(second | first).

    Sphinx cannot list its bigrams, so this reads its file as lm_trie.c lays it out: a header,
    quantisation tables, unigrams, bit-packed bigrams sorted by second word, trigrams, then the words.
    """
    data = trigram_file().read_bytes()
    order, words, bigrams, trigrams, _ = struct.unpack_from("<B4I", data, len(_MAGIC))
    tables = len(_MAGIC) + 17
    levels = np.frombuffer(data, "<f4", 1 << 16, tables)
    unigrams = np.frombuffer(data, "<f4, <f4, <u4", words + 1, tables + 12 * (1 << 16))
    packed = np.frombuffer(data, np.uint8, offset=tables + 12 * (1 << 16) + unigrams.nbytes)
    word_bits = words.bit_length()
    second = np.repeat(np.arange(words), np.diff(unigrams["f2"]))
    starts = np.arange(len(second)) * (word_bits + 32 + trigrams.bit_length())

    def field(offset: int, width: int) -> np.ndarray:
        at = starts + offset
        window = sum(packed[(at >> 3) + byte].astype(np.int64) << 8 * byte for byte in range(4))
        return window >> (at & 7) & (1 << width) - 1

    first, given = field(0, word_bits), levels[field(word_bits + 16, 16)]
    names = [name.decode() for name in data.rsplit(b"\0", words + 1)[1:-1]]
    probe = bigrams // 2
    expected = trigram_model().prob([names[second[probe]], names[first[probe]]])
    if order != 3 or not data.startswith(_MAGIC) or abs(expected - given[probe]) > 2:
        raise DataError("pocketsphinx's language model has a new layout; install pocketsphinx 5.1")
    return names, unigrams["f0"][:-1] * _NATS, first, second, given * _NATS


def bigram_sections(graph: Graph, morphology: Morphology, count: int) -> Sections:
    """The `count` commonest bigrams by either word, and each lemma's forms as word numbers."""
    numbers = {word: number for number, word in enumerate(graph.words)}
    names, alone, first, second, given = _read_model()
    edges = {"<s>": SENTENCE_EDGE, "</s>": SENTENCE_EDGE}
    ours = np.array([edges.get(name, numbers.get(name, -1)) for name in names])
    if (
        "<s>" in names and "</s>" in names
    ):  # it is never predicted, so it has no probability of its own
        alone[names.index("<s>")] = alone[names.index("</s>")]
    known = np.flatnonzero((ours[first] >= 0) & (ours[second] >= 0))
    kept = known[np.argsort(-(alone[first] + given)[known], kind="stable")[:count]]
    pmi = np.clip(np.round((given - alone[second])[kept] / PMI_STEP), -127, 127).astype(np.int8)
    left, right = ours[first[kept]], ours[second[kept]]
    # Row 2n lists what follows word n, and row 2n + 1 what precedes it.
    rows, columns = np.concatenate([2 * left, 2 * right + 1]), np.concatenate([right, left])
    order = np.lexsort((columns, rows))
    starts = np.searchsorted(rows[order], np.arange(2 * SENTENCE_EDGE + 3))

    forms = np.full((len(FORM_TAGS), 2, graph.size), SENTENCE_EDGE - 1, np.uint16)
    for place, tag in enumerate(FORM_TAGS):
        for number in graph.lemmas(POS_OF_TAG[tag]) if tag else range(graph.size):
            parts = morphology.inflect(graph.words[number], tag).replace("-", " ").split(" ")
            forms[place, :, number] = [
                numbers.get(parts[end], SENTENCE_EDGE - 1) for end in (0, -1)
            ]
    return {
        **pack_array("bigrams.starts", starts.astype(np.uint32)),
        **pack_array("bigrams.words", columns[order].astype(np.uint16)),
        **pack_array("bigrams.pmi", np.concatenate([pmi, pmi])[order], PMI_STEP),
        **pack_array("bigrams.forms", forms),
    }
