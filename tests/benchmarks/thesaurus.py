"""A thesaurus from parsed input, at one and at ten times a size: time and peak memory."""

import random
import tempfile
from itertools import accumulate
from pathlib import Path

from harness import INLIEU, measure, show

WORDS = 500_000
LETTERS = str.maketrans("0123456789", "abcdefghij")


def write_corpus(path, words):
    """Made-up CoNLL-U with Zipf's law in it, so that the vocabulary grows as a real one does."""
    draw = random.Random(0).choices
    lemmas = [str(rank).translate(LETTERS) for rank in range(100_000)]
    weights = list(accumulate(1 / (rank + 3) ** 1.2 for rank in range(len(lemmas))))
    frame = [("ADJ", 2, "amod"), ("NOUN", 3, "nsubj"), ("VERB", 0, "root"), ("NOUN", 3, "obj")]
    with open(path, "w") as file:
        for _ in range(words // len(frame)):
            drawn = draw(lemmas, cum_weights=weights, k=len(frame))
            for place, (lemma, row) in enumerate(zip(drawn, frame), 1):
                file.write(f"{place}\t{lemma}\t{lemma}\t{row[0]}\t_\t_\t{row[1]}\t{row[2]}\t_\t_\n")
            file.write("\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for words in WORDS, 10 * WORDS:
            write_corpus(corpus := Path(folder, "corpus.conllu"), words)
            figures = measure([INLIEU, "thesaurus", corpus, "-o", Path(folder, "out")])
            show(f"thesaurus of {words:,} content words", *figures)
