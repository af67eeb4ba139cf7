"""How well a form sits beside another, from the bigrams of CMU Sphinx's language model."""

import struct
from math import log

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, pack_array
from inlieu.bundle.container import Sections
from inlieu.errors import DataError
from inlieu.methods.local_fit import FORM_TAGS, UNKNOWN_FORM
from inlieu.text.grammar import FUNCTION_WORDS, PARTICLES
from inlieu.text.morphology import POS_OF_TAG, Morphology
from inlieu_builder.packaged import trigram_file, trigram_model
from inlieu_builder.ranker.graph import Graph

PMI_STEP = 0.1
UNSEEN = -1.5  # the PMI of a pair that was never seen; what is stored is the gain over it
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
    forms = np.full((len(FORM_TAGS), 2, graph.size), UNKNOWN_FORM, np.uint16)
    lemmas = np.unique(np.concatenate([graph.lemmas(pos) for pos in "nvar"]))
    for place, tag in enumerate(FORM_TAGS):
        for number in graph.lemmas(POS_OF_TAG[tag]) if tag else lemmas:
            parts = morphology.inflect(graph.words[number], tag).replace("-", " ").split(" ")
            forms[place, :, number] = [numbers.get(parts[end], UNKNOWN_FORM) for end in (0, -1)]

    # The article will be made to fit, so "an" counts as "a".
    special = {"<s>": graph.size, "</s>": graph.size, "an": numbers.get("a", -1)}
    ours = np.array([special.get(name, numbers.get(name, -1)) for name in names])
    alone[names.index("<s>")] = alone[names.index("</s>")]  # it is never predicted, so it has none
    left, right = ours[first], ours[second]
    # Row 2n lists what follows word n, and row 2n + 1 what precedes it, of the forms of substitutes.
    rows, columns = np.concatenate([2 * left, 2 * right + 1]), np.concatenate([right, left])
    grammar = [numbers[word] for word in FUNCTION_WORDS - PARTICLES if word in numbers]
    useful = np.flatnonzero((rows >= 0) & np.isin(columns, np.setdiff1d(forms, grammar)))
    kept = useful[np.argsort(-np.tile(alone[first] + given, 2)[useful], kind="stable")[:count]]
    kept = kept[np.unique(rows[kept] * MAX_WORDS + columns[kept], return_index=True)[1]]
    gains = (np.tile(given - alone[second], 2)[kept] - UNSEEN) / PMI_STEP
    starts = np.searchsorted(rows[kept], np.arange(2 * (graph.size + 1) + 1))
    return {
        **pack_array("bigrams.starts", starts.astype(np.uint32)),
        **pack_array("bigrams.words", columns[kept].astype(np.uint16)),
        **pack_array("bigrams.gains", np.clip(gains.round(), -127, 127).astype(np.int8), PMI_STEP),
        **pack_array("bigrams.forms", forms),
    }
