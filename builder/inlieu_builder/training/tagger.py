"""Train the tagger: an averaged perceptron, pruned.

The text is MASC without CoInCo's documents, SemCor, and WordNet's glosses and examples. MASC's own
tags are automatic and noisy, and SemCor's do not tell a verb's forms apart, so the tags are
model-labelled by spaCy, and corrected where SemCor's annotators chose another word class.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.semcor import read_semcor
from inlieu.lexicon import Lexicon
from inlieu.text.morphology import POS_OF_TAG, Morphology
from inlieu.text.tagger import (
    TAGS,
    Profile,
    Weights,
    best_tag,
    joint_features,
    profile,
    sure_feature,
)
from inlieu.text.tokens import normalise, token_spans
from inlieu_builder.sources.streams import progress

EPOCHS = 4
SCALE = 4  # stored weights are in quarters of an update
MIN_WEIGHT = 6  # in those quarters; smaller ones are pruned
WORDNET_SENSES = 30_000  # the commonest; their examples are short, as users' queries are

Tagged = tuple[list[str], list[str]]
_MERGED = {"WP$": "WP", "FW": "NN", "XX": "SYM", "ADD": "SYM", "LS": "CD", "$": "SYM", "AFX": "JJ"}


def train(lexicon: Lexicon, sources: Path, masc: Path) -> Weights:
    held_out = {passage.file for passage in read_coinco(sources / "coinco").passages}
    texts = [*_masc(masc, held_out), *_semcor(sources / "semcor"), *_wordnet(lexicon)]
    return _perceptron(list(_labelled(texts, lexicon.morphology)), lexicon.morphology)


def _tokens(text: str) -> list[str]:
    return [text[start:end] for start, end in token_spans(text, 0, len(text))]


def _masc(folder: Path, held_out: set[str]) -> Iterator[Tagged]:
    # The all-words WSD sets come from the Wall Street Journal, so none of that is used either.
    for path in sorted(folder.glob("*/*.txt")):
        if path.name not in held_out and not path.name.startswith("wsj"):
            for line in path.read_text("utf-8").splitlines():
                forms = [form for token in line.split() if (form := token.rpartition("_")[0])]
                yield forms, [""] * len(forms)


def _semcor(path: Path) -> Iterator[Tagged]:
    for document in read_semcor(path):
        for sentence in document:
            pairs = [
                (
                    '"' if form in ("``", "''") else form,
                    word.pos if word.key and "_" not in word.form else "",
                )
                for word in sentence
                for form in word.form.split("_")
                if form
            ]
            yield [form for form, _ in pairs], [pos for _, pos in pairs]


def _wordnet(lexicon: Lexicon) -> Iterator[Tagged]:
    for number in range(WORDNET_SENSES):
        text = lexicon.inventory.text(number)
        if text.id.startswith("wordnet:"):
            sentences = [
                e[:1].upper() + e[1:] + "." if i % 2 else e
                for i, e in enumerate(text.examples[0], number)
            ]
            for forms in map(_tokens, sentences + [text.glosses[0]] * (number % 3 == 0)):
                yield forms, [""] * len(forms)


def _labelled(texts: list[Tagged], morphology: Morphology) -> Iterator[Tagged]:
    import spacy
    from spacy.tokens import Doc

    teacher = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    texts = [text for text in texts if 0 < len(text[0]) < 80]
    docs = teacher.pipe((Doc(teacher.vocab, forms) for forms, _ in texts), batch_size=128)
    for (forms, classes), doc in progress(zip(texts, docs), "Labelling", len(texts)):
        tags = [_MERGED.get(token.tag_, token.tag_) for token in doc]
        for i, (form, pos) in enumerate(zip(forms, classes)):
            if tags[i] not in TAGS:
                tags[i] = ":"
            elif pos and tags[i] in POS_OF_TAG and POS_OF_TAG[tags[i]] != pos and form.islower():
                readings = morphology.readings(normalise(form))
                tags[i] = next((r.tag for r in readings if POS_OF_TAG[r.tag] == pos), tags[i])
        yield forms, tags


def _sure_tags(sentences: list[Tagged], profile_of: Callable[[str], Profile]) -> dict[str, str]:
    """Common forms that all but always take one tag. A noun that could be a verb is never sure."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for forms, tags in sentences:
        for known, tag in zip(map(profile_of, forms), tags):
            counts[sure_feature(known)][
                "" if " " in known.kinds and tag in POS_OF_TAG else tag
            ] += 1
    commonest = (
        (feature, *seen.most_common(1)[0], seen.total()) for feature, seen in counts.items()
    )
    return {
        feature: tag
        for feature, tag, count, total in commonest
        if tag and count >= max(25, 0.993 * total)
    }


def _perceptron(sentences: list[Tagged], morphology: Morphology) -> Weights:
    profile_of = cache(lambda form: profile(form, morphology))
    current: dict[object, int] = {}  # packed, as at run time
    # For averaging: each weight's sum of updates, and that sum with each update times its step.
    sums: dict[tuple[object, int], list[int]] = defaultdict(lambda: [0, 0])
    sure = _sure_tags(sentences, profile_of)
    step, shuffle = 0, random.Random(0).shuffle
    for epoch in range(EPOCHS):
        shuffle(sentences)
        for forms, gold in progress(sentences, f"Epoch {epoch + 1}"):
            words = list(map(profile_of, ("", "", *forms, "", "")))
            tags = ["", ""]
            for i, wanted in enumerate(gold, 2):
                if known := sure.get(sure_feature(words[i])):
                    tags.append(known)
                    continue
                step += 1
                features: list[object] = [
                    *joint_features(tags[-2], tags[-1], *words[i - 1 : i + 2])
                ]
                for role in range(5):
                    features += words[i + 2 - role].features[role]
                tags.append(best_tag(sum(filter(None, map(current.get, features)))))
                for tag, change in ((wanted, 1), (tags[-1], -1)) if tags[-1] != wanted else ():
                    lane = TAGS.index(tag)
                    for feature in features:
                        current[feature] = current.get(feature, 0) + (change << 16 * lane)
                        sums[feature, lane][0] += change
                        sums[feature, lane][1] += change * step
    weights: Weights = defaultdict(dict, {f: {TAGS.index(tag): 1} for f, tag in sure.items()})
    for (feature, lane), (total, timed) in sums.items():
        if abs(average := round(SCALE * (total - timed / step))) >= MIN_WEIGHT:
            weights[feature if isinstance(feature, str) else " ".join(feature)][lane] = average  # type: ignore[arg-type]
    return dict(sorted(weights.items()))
