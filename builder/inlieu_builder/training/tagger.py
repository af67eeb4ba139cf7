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
    LANE,
    PLACES,
    TAGS,
    Profile,
    Table,
    Weights,
    best_tag,
    joint_features,
    profile,
)
from inlieu.text.tokens import normalise, token_spans
from inlieu_builder.sources.streams import progress

EPOCHS = 4
SCALE = 4  # stored weights are in quarters of an update
MIN_WEIGHT = 6  # in those quarters; smaller ones are pruned
WORDNET_SENSES = 30_000  # the commonest; their examples are short, as users' queries are

Tagged = tuple[list[str], list[str]]
Feature = tuple[str, str]  # a table's name and a key
_MERGED = {"WP$": "WP", "FW": "NN", "XX": "SYM", "ADD": "SYM", "LS": "CD", "$": "SYM", "AFX": "JJ"}


def train(lexicon: Lexicon, sources: Path, masc: Path) -> Weights:
    held_out = {passage.file for passage in read_coinco(sources / "coinco").passages}
    texts = [*_masc(masc, held_out), *_semcor(sources / "semcor"), *_wordnet(lexicon)]
    return perceptron(list(_labelled(texts, lexicon.morphology)), lexicon.morphology)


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


def _sure_tags(sentences: list[Tagged], profile_of: Callable[[str], Profile]) -> dict[Feature, str]:
    """Common forms that all but always take one tag. A noun that could be a verb is never sure."""
    counts: dict[Feature, Counter[str]] = defaultdict(Counter)
    for forms, tags in sentences:
        for known, tag in zip(map(profile_of, forms), tags):
            ambiguous = known.as_next.count(" ") > 1 and tag in POS_OF_TAG
            counts[known.word, known.sure]["" if ambiguous else tag] += 1
    return {
        feature: tag
        for feature, seen in counts.items()
        for tag, count in seen.most_common(1)
        if tag and count >= max(25, 0.993 * seen.total())
    }


def perceptron(sentences: list[Tagged], morphology: Morphology) -> Weights:
    current: dict[str, Table] = defaultdict(dict)  # packed, as at run time
    profile_of = cache(lambda form: profile(form, morphology, current.__getitem__))
    # For averaging: each weight's sum of updates, and that sum with each update times its step.
    sums: dict[tuple[int, str, int], list[int]] = defaultdict(lambda: [0, 0])
    sure = _sure_tags(sentences, lambda form: profile_of(form)[0])
    step, shuffle = 0, random.Random(0).shuffle
    for epoch in range(EPOCHS):
        shuffle(sentences)
        for forms, gold in progress(sentences, f"Epoch {epoch + 1}"):
            words, places = zip(*map(profile_of, ("", "", *forms, "", "")))
            tags = ["", ""]
            for i, wanted in enumerate(gold, 2):
                if known := sure.get((words[i].word, words[i].sure)):
                    tags.append(known)
                    continue
                step += 1
                joint = joint_features(current["tags"], tags[-2], tags[-1], *words[i - 1 : i + 2])
                features = list(zip(*joint))
                for role, place in enumerate(PLACES):
                    features += [(table, place) for table in places[i + 2 - role][role]]
                tags.append(best_tag(sum([table[key] for table, key in features if key in table])))
                for tag, change in ((wanted, 1), (tags[-1], -1)) if tags[-1] != wanted else ():
                    lane = TAGS.index(tag)
                    for table, key in features:
                        table[key] = table.get(key, 0) + (change << LANE * lane)
                        sums[id(table), key, lane][0] += change
                        sums[id(table), key, lane][1] += change * step
    names = {id(table): name for name, table in current.items()}
    found = [(*feature, TAGS.index(tag), 1) for feature, tag in sure.items()]
    for (identity, key, lane), (total, timed) in sums.items():
        if abs(average := round(SCALE * (total - timed / step))) >= MIN_WEIGHT:
            found.append((names[identity], key, lane, average))
    weights: Weights = {}
    for name, key, lane, weight in sorted(found):
        weights.setdefault(name, {}).setdefault(key, {})[lane] = weight
    return weights
