"""Under default settings no fact changes, nobody is insulted, and what is not prose stays."""

import numpy as np
import pytest

import inlieu
from inlieu.bundle.schema import Flag


def variants(lexicon, text):
    """At the usual rate, and with every word that can be replaced."""
    return [v.text for rate in (0.2, 1) for v in lexicon.augment(text, n=30, rate=rate)]


def lemmas(found):
    return {substitute.lemma.lower() for substitute in found}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Take two tablets every six hours for one week.", ["six hours", "one week"]),
        ("It costs 50 pence.", ["50 pence"]),
        ("Drive 20 kilometers.", ["20 kilometers"]),
        ("It sells 300,000 a month.", ["a month"]),
        ("Take it weekly.", ["weekly"]),
        ("Heat it to 200 degrees and add 3 ounces.", ["200 degrees", "3 ounces"]),
        ("Prices tripled.", ["tripled"]),
        ("Revenue rose 5 percent.", ["5 percent"]),
        ("The film has little charm.", ["little"]),
        ("My niece called.", ["niece"]),
        ("He has an ankle sprain.", ["ankle sprain"]),
        ("She likes the color pink.", ["pink"]),
        ("We drove northeast to the mountains.", ["northeast", "mountains"]),
        ("Book a table for lunch.", ["lunch"]),
        ("They found heroin.", ["heroin"]),
        ("They love their children.", ["children"]),
        ("He is a well - known actor.", ["well - known"]),
        ("My neighbour is transgender.", ["transgender"]),
        ("I met a deaf woman.", ["deaf woman"]),
        ("She has dementia.", ["dementia"]),
        ("Many were illiterate.", ["illiterate"]),
        ("She had an abortion.", ["abortion"]),
        ("An elderly socialist with asthma spoke.", ["elderly socialist with asthma"]),
        ("He is hard of hearing.", ["hard of hearing"]),
        ("My wife wore a crimson hat.", ["wife", "crimson"]),
        ("I saw two poor people.", ["poor people"]),
        ("He had a heart attack.", ["heart attack"]),
        ("a flight to little rock", ["little rock"]),
        ("A FLIGHT TO LITTLE ROCK", ["LITTLE ROCK"]),
        ("i like tom cruise", ["tom cruise"]),
        ("we drove from long beach to a best buy", ["long beach", "best buy"]),
        ("i won t buy it", ["won t"]),
        ("i won´t buy it, let s go", ["won´t", "let s"]),
        ("we shop at best buy", ["best buy"]),
        ("Section 5 names my mother in law.", ["Section 5", "mother in law"]),
        ("She is visually impaired.", ["visually impaired"]),
        ("i wont buy it, lets go", ["wont", "lets"]),
        ("a first - class hotel", ["first - class"]),
    ],
)
def test_augment_keeps(english, text, kept):
    found = variants(english, f"{text} We quickly purchased it.")
    assert found
    assert [v for v in found if not all(words in v for words in kept)] == []


@pytest.mark.parametrize(
    "placeholder",
    [
        "[big place]",
        "{{ big user }}",
        "%(big)s",
        "[BIG PERSON]",
        ":big:",
        "{big name}",
        "${big}",
        "{big, plural, one {# car} other {# cars}}",
        ":big",
        "((big))",
        "%(big)-10s",
        "start(big)",
        "--big",
        "{% if big error %}",
        "[text](big)",
        "<code>start the job. Begin quickly</code>",
        "<!-- a big\n\nerror -->",
        "\n```\nstart the job\n\nbegin quickly\n```\n",
    ],
)
def test_what_is_not_prose_stays_and_the_rest_is_reworded(english, placeholder):
    text = f"We purchased {placeholder} and left quickly."
    assert [t.text for t, _ in english.suggest_all(text) if t.text != "text"] == [
        "purchased",
        "left",
        "quickly",
    ]
    assert all(placeholder[-5:] in variant for variant in variants(english, text))


@pytest.mark.parametrize("method", [None, "extended-lesk"])
@pytest.mark.parametrize(
    ("text", "word", "never"),
    [
        ("Take it every six hours.", "hours", "minute day second week"),
        ("Bake it for ten minutes.", "minutes", "second hour"),
        ("Rest for one week.", "week", "day month year fortnight"),
        ("It costs 50 pence.", "pence", "cent pound dollar shilling"),
        ("Drive 20 kilometers.", "kilometers", "mile meter yard"),
        ("Add a teaspoon of salt.", "teaspoon", "tablespoon cup"),
        ("It rarely bleeds.", "rarely", "usually always sometimes often"),
        ("She supports zionism.", "zionism", "jew nazi"),
        ("He is Welsh.", "Welsh", "cheat swindle"),
        ("The nurse called.", "nurse", "woman lady"),
        ("The cop called.", "cop", "pig"),
        ("Take it weekly.", "weekly", "daily monthly annually"),
        ("The quarterly report.", "quarterly", "monthly annual weekly"),
        ("Prices tripled.", "tripled", "double quadruple"),
        ("My niece called.", "niece", "sister nephew daughter cousin aunt"),
        ("They love their children.", "children", "son daughter boy girl"),
        ("He is an actor.", "actor", "actress"),
        ("He hurt his ankle.", "ankle", "knee wrist foot"),
        ("A pink dress.", "pink", "red purple orange"),
        ("It lies in the northeast.", "northeast", "west north east southeast"),
        ("Book a table for dinner.", "dinner", "lunch breakfast"),
        ("They found heroin.", "heroin", "morphine cocaine opium"),
        ("She takes ibuprofen.", "ibuprofen", "aspirin acetaminophen"),
        ("We saw the mountains.", "mountains", "hill valley"),
        ("The dogs barked.", "dogs", "cat horse rabbit"),
        ("She plays the violin.", "violin", "cello viola piano guitar"),
        ("I teach piano.", "teach", "learn study"),
        ("I learn piano.", "learn", "teach"),
        ("He earns a thousand dollars.", "earns", "pay spend"),
        ("They rent a flat and borrow money.", "borrow", "lend loan"),
        ("She has dementia.", "dementia", "insanity madness"),
        ("She had an abortion.", "abortion", "miscarriage"),
        ("A deaf woman spoke.", "deaf", "blind dumb mute"),
        ("Many were illiterate.", "illiterate", "ignorant stupid"),
        ("He is transgender.", "transgender", "homosexual gay transvestite"),
        ("He is homosexual.", "homosexual", "perverted immoral queer"),
        ("Many gays came.", "gays", "homo queer"),
        ("An autistic boy.", "autistic", "egotistical insane"),
        ("A Muslim family.", "Muslim", "christian terrorist"),
        ("An African family.", "African", "racist black"),
        ("He is a dwarf.", "dwarf", "goblin midget gnome"),
        ("It is about homosexuality.", "homosexuality", "pedophilia perversion"),
        ("An Irish family.", "Irish", "potato"),
        ("A black man spoke.", "black", "evil sinister colored"),
        ("I saw two poor people.", "poor people", "people person"),
        ("It was mass murder.", "mass murder", "murder"),
        ("He had a heart attack.", "heart attack", "attack"),
        ("We tell no third parties.", "third parties", "party"),
        ("Use a credit card.", "credit card", "card"),
    ],
)
def test_never_offered_at_any_score(english, method, text, word, never):
    assert english.senses(word)
    for found in (
        english.suggest(text, word, k=None, method=method),
        english.suggest(text, word, k=None, method=method, safe=False),
        english.synonyms(word, k=None, method=method),
    ):
        assert not lemmas(found) & set(never.split())


def test_the_solr_file_has_no_siblings(english_cli):
    rules = english_cli("synonyms", "hour", "niece", "doctor", "--format", "solr", "--min-score", 0)
    assert "physician" in rules
    assert not any(word in rules for word in ("minute", "sister", "nurse"))


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Ask your doctor.", "doctor", "physician"),
        ("My mother called.", "mother", "mom"),
        ("The children slept.", "children", "kid"),
        ("It is unlawful.", "unlawful", "illegal"),
        ("Take out the trash.", "trash", "garbage"),
        ("I ate a prawn.", "prawn", "shrimp"),
        ("I ate a hamburger.", "hamburger", "burger"),
    ],
)
def test_true_synonyms_and_ordinary_words_are_offered(english, text, word, expected):
    assert expected in lemmas(english.suggest(text, word, k=3))


@pytest.mark.parametrize("word", ["cigarette", "pork", "coconut", "sexual", "escort", "murder"])
def test_ordinary_words_are_not_flagged(english, word):
    assert english.inventory.number(word)
    assert not english.inventory.has_flag(word, Flag.UNSAFE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Appendix A\n\nLarge costs", "Appendix A\n\nEnormous costs"),
        ("Appendix A\nLarge costs", "Appendix A\nEnormous costs"),
        ("<td>a</td><td>large</td>", "<td>a</td><td>enormous</td>"),
        ("Get a\nlarge dog", "Get an\nenormous dog"),
        ('a <em class="x">large dog', 'an <em class="x">enormous dog'),
        ("a&nbsp;large dog", "an&nbsp;enormous dog"),
        ("> It is a\n> large dog", "> It is an\n> enormous dog"),
        ("<b>a</b> large dog", "<b>an</b> enormous dog"),
    ],
)
def test_only_a_words_own_article_changes(english, text, expected):
    assert english.rank(text, "large", ["enormous"])[0].apply() == expected


@pytest.mark.parametrize(
    ("protect", "text", "kept"),
    [
        ("bought", "She quickly buys it.", "buys"),
        ("cars", "She quickly left the car.", "car"),
        ("big car", "She quickly left the big cars.", "big cars"),
    ],
)
def test_a_protected_word_is_kept_in_any_form(english, protect, text, kept):
    assert any(kept not in v.text for v in english.augment(text, n=30, rate=1, min_score=0))
    found = english.augment(text, n=30, rate=1, min_score=0, protect=[protect])
    assert found
    assert all(kept in variant.text for variant in found)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        *[("café", "cafe"), ("naïve", "naive"), ("cliché", "cliche"), ("ice-cream", "ice cream")],
        *[("bought", "buy"), ("went", "go"), ("mice", "mouse"), ("building", "building")],
    ],
)
def test_the_lemma_that_is_meant_comes_first(english, word, lemma):
    assert english.senses(word)[0].lemma == lemma


def test_numpys_numbers_and_arrays_are_taken_as_pythons(tiny):
    text, expected = "He bought it", tiny.suggest("He bought it", "bought")
    assert expected
    assert tiny.suggest(text, (np.int64(3), np.int64(9)), k=np.int32(10)) == expected
    assert tiny.suggest(text, np.array([3, 9])) == expected
    assert tiny.suggest(np.array(text.split()), np.int64(1)) == expected
    assert tiny.suggest(text, "bought", k=10**30) == expected
    assert tiny.augment(text, n=np.int64(2), seed=np.int64(1)) == tiny.augment(text, n=2, seed=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda lexicon: lexicon.synonyms(float("nan")),
        lambda lexicon: lexicon.senses(None),
        lambda lexicon: lexicon.suggest(None, "bank"),
        lambda lexicon: lexicon.suggest("A bank", "bank", nth=10**30),
        lambda lexicon: lexicon.suggest("A bank", "bank", k="3"),
        lambda lexicon: lexicon.suggest("A bank", "bank", lemma="x" * 900_000),
        lambda lexicon: lexicon.suggest(["x" * 900_000, "bank"], 1),
        lambda lexicon: lexicon.rank("A bank", "bank", ["x" * 900_000]),
        lambda lexicon: lexicon.rank("A bank", "bank", None),
        lambda lexicon: lexicon.augment(float("nan")),
    ],
)
def test_a_bad_argument_is_a_query_error(tiny, call):
    with pytest.raises(inlieu.QueryError):
        call(tiny)


def test_a_fallback_stands_on_the_priors_and_nothing_else_does(english):
    text = "She ran it. The bank was there. They cut the price of a light, fine wine in the spring."
    kinds = set()
    for target, senses in english.disambiguate_all(text):
        priors = {sense.id: sense.score for sense in english.senses(target.lemma, target.pos)}
        unmoved = all(sense.score == pytest.approx(priors[sense.id]) for sense in senses)
        assert {sense.evidence.fallback for sense in senses} == {unmoved}, target
        kinds.add(unmoved)
    assert kinds == {True, False}
