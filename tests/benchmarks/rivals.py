"""The same jobs in NLTK, pywsd and nlpaug, on one sentence and on 10,662 from film reviews."""

import os
import sys
import tempfile
from pathlib import Path

import nltk
from harness import INLIEU, SENTENCE, compare, peer, write_lines

NEEDED = (
    "corpora/wordnet",
    "corpora/omw-1.4",
    "corpora/stopwords",
    "corpora/sentence_polarity",
    "taggers/averaged_perceptron_tagger_eng",
    "tokenizers/punkt_tab",
)


def check_nltk_data():
    """Or nlpaug would download while it is timed."""
    for name in NEEDED:
        if not any(
            Path(root, name + end).exists() for root in nltk.data.path for end in ("", ".zip")
        ):
            names = " ".join(name.partition("/")[2] for name in NEEDED)
            sys.exit(
                f"The peers need NLTK's data; run: {sys.executable} -m nltk.downloader {names}"
            )


def main(folder):
    reviews = nltk.corpus.sentence_polarity.raw().splitlines()
    words = sorted({word for line in reviews for word in line.split() if word.isalpha()})
    for size, lines, listed, rounds in (
        ("one sentence", [SENTENCE], SENTENCE[:-1].split(), 3),
        (f"{len(reviews):,} sentences", reviews, words, 5),
    ):
        text = write_lines(folder / "text.txt", lines)
        for n in 1, 4:
            commands = {"nlpaug's SynonymAug": peer("nlpaug", "augment", text, n)}
            commands["inlieu augment"] = [INLIEU, "augment", text, "-n", n]
            commands["inlieu augment --jobs 2"] = [*commands["inlieu augment"], "--jobs", 2]
            compare(f"Augmenting {size}, n = {n}", commands, rounds if n == 1 else 3)

        ours = ["/bin/sh", "-c", 'exec "$0" disambiguate - < "$1"', INLIEU, text]
        commands = {"pywsd.disambiguate": peer("pywsd", "all_words", text)}
        compare(f"The sense of each word of {size}", commands | {"inlieu disambiguate": ours}, 1)

        vocabulary = write_lines(folder / "words.txt", listed)
        commands = {"NLTK's synsets, unranked": peer("nltk", "synonyms", vocabulary)}
        commands["inlieu synonyms"] = [INLIEU, "synonyms", "--from", vocabulary]
        compare(f"Synonyms of the words of {size}", commands, 3)


if __name__ == "__main__":
    check_nltk_data()
    os.environ["INLIEU_BUNDLE"] = sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
