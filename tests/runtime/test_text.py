import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inlieu
from inlieu.evaluation.wsd import read_wsd, wsd_files
from inlieu.text.tokens import sentence_spans, token_spans

pieces = st.sampled_from(
    ["a ", "An ", " ", "\n", ". ", "’s", "😀", "İ", "\ud800", "-", "big", "bought"]
)
noise = st.lists(pieces | st.text(max_size=6), max_size=12).map("".join)


def tokens(text):
    return [text[start:end] for start, end in token_spans(text, 0, len(text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It doesn’t, I'm sure", "It does n’t , I 'm sure"),
        ("the dog's o'clock", "the dog 's o'clock"),
        ("Dr. Li paid $1,200.50 in the U.S.", "Dr. Li paid $ 1,200.50 in the U.S."),
        ("well-known--or not...", "well-known -- or not ..."),
        ("mail a@b.org, see main.py or --dry-run", "mail a@b.org , see main.py or --dry-run"),
        ("cafe\u0301 <b>now</b> {name}", "cafe\u0301 <b> now </b> {name}"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


def test_sentences():
    text = 'Dr. Li left. "Why?" No idea\n\nA line that\nwraps.'
    found = [text[start:end].strip() for start, end in sentence_spans(text, 0, len(text))]
    assert found == ["Dr. Li left.", '"Why?"', "No idea", "A line that\nwraps."]


@given(noise)
def test_tokens_cover_all_but_white_space(tiny, text):
    found = [form for sentence in tiny.analyser.sentences(text) for form in sentence.forms]
    assert re.sub(r"[\s\ufeff\u200b]", "", "".join(found)) == re.sub(r"[\s\ufeff\u200b]", "", text)


@given(noise, st.sampled_from(["enormous", "Bought", "gave  up", "CHILDREN"]), noise)
def test_only_the_target_and_its_article_change(tiny, before, word, after):
    text = f"{before} {word} {after}"
    start, end = len(before) + 1, len(before) + 1 + len(word)
    found = tiny.suggest(text, (start, end), safe=False)
    assert found
    for substitute in found:
        assert substitute.end == end
        old, new = (
            text[substitute.start : start],
            substitute.replacement.removesuffix(substitute.text),
        )
        assert re.sub("(?i)^an?", "", old) == re.sub("(?i)^an?", "", new)
        assert substitute.apply() == text[: substitute.start] + new + substitute.text + text[end:]


@given(noise)
def test_offsets_are_exact_in_all_words(tiny, text):
    for target, substitutes in tiny.suggest_all(text):
        assert text[target.start : target.end] == target.text
        assert all(s.end == target.end for s in substitutes)


@given(noise, st.integers(-2, 30), st.integers(-2, 30))
def test_any_span_gets_an_answer_or_a_query_error(tiny, text, start, end):
    with suppress(inlieu.QueryError):
        assert [s.lemma for s in tiny.rank(text, (start, end), ["x"])] == ["x"]


def test_a_target_deep_in_a_long_text(tiny):
    text = "It rained. " * 100_000 + "She bought an enormous house" + " and so on" * 50_000
    assert tiny.suggest(text, "enormous")[0].end == 1_100_022


def test_the_callers_own_tokens(tiny):
    assert tiny.suggest(["She", "bought", "it"], 1)[0].apply() == "She purchased it"
    assert tiny.suggest([inlieu.Token("purchase", "purchase", "VB")], 0)[0].text == "buy"
    assert tiny.suggest([inlieu.Token("purchase", "purchase", "NN")], 0)[0].text == "acquisition"
    with pytest.raises(inlieu.QueryError):
        tiny.suggest(["She"], 1)


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("stop", "VBD", "stopped"),
        ("prefer", "VBG", "preferring"),
        ("lie", "VBG", "lying"),
        ("go", "VBZ", "goes"),
        ("take over", "VBN", "taken over"),
        ("city", "NNS", "cities"),
        ("point of view", "NNS", "points of view"),
        ("young woman", "NNS", "young women"),
        ("people", "NNS", "people"),
        ("good", "JJR", "better"),
        ("happy", "JJS", "happiest"),
        ("beautiful", "JJS", "most beautiful"),
    ],
)
def test_inflection(english, lemma, tag, form):
    assert english.morphology.inflect(lemma, tag) == form


def test_accuracy_on_the_wsd_sets(english, real):
    instances = [instance for file in wsd_files(real("wsd")) for instance in read_wsd(file)]
    found = [english.disambiguate(i.text, i.span, method="first-sense")[:1] for i in instances]
    pairs = [(senses[0], i) for senses, i in zip(found, instances) if senses]
    pos = sum(sense.pos == i.pos for sense, i in pairs) / len(instances)
    lemma = sum(sense.lemma == i.lemma for sense, i in pairs) / len(instances)
    print(f"part of speech {pos:.1%}, lemma {lemma:.1%} of {len(instances)}")
    assert pos >= 0.93
    assert lemma >= 0.97


@pytest.mark.parametrize("text", ["", "The bank.", "They fished by the river bank. A big bank!"])
def test_the_command_gives_all_words_as_the_library_does(cli, tiny, text):
    offered = [(t.start, [s.text for s in words]) for t, words in tiny.suggest_all(text)]
    rows = cli.json("suggest", "-", input=text)
    assert [(row["start"], [s["text"] for s in row["substitutes"]]) for row in rows] == offered
    assert bool(offered) == bool(text)
    assert len(cli("suggest", "-", input=text).splitlines()) == len(offered)
    senses = [found[0].id for _, found in tiny.disambiguate_all(text)]
    assert [row["senses"][0]["id"] for row in cli.json("disambiguate", "-", input=text)] == senses
