"""Kinds of input on which similar tools fail their users, on the whole default bundle."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from threading import Barrier

import pytest

import inlieu
from inlieu_builder.lists import offensive_words


@pytest.fixture(params=[None, "extended-lesk"])
def ask(request, english):
    def ask(text, word, k=5, **how):
        return english.suggest(text, word, k=k, method=request.param, **how)

    return ask


def texts(found):
    return [substitute.text for substitute in found]


def test_no_evidence_gives_the_predominant_sense_marked_as_a_fallback(english):
    best = english.disambiguate("The bank was there.", "bank")[0]
    assert best.id == max(english.senses("bank", "n"), key=lambda sense: sense.score).id
    assert best.evidence.fallback
    assert english.suggest("The bank was there.", "bank")[0].evidence.fallback


def test_satellite_adjectives(ask):
    assert {"small", "little"} <= set(texts(ask("The flat is tiny.", "tiny")))


@pytest.mark.parametrize("method", [None, "lesk", "extended-lesk"])
def test_inflected_context(english, method):
    best = english.disambiguate("She deposited cheques at the bank.", "bank", method=method)[0]
    assert "financial institution" in best.gloss
    assert "deposit" in best.evidence.words


def test_lemmas(english):
    assert english.disambiguate("Take two doses.", "doses")[0].lemma == "dose"
    assert english.disambiguate("Critics rated it.", "rated")[0].lemma == "rate"
    assert english.suggest("They told us.", "us") == []


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("She agrees.", "agrees", "concurs"),
        ("He bought it.", "bought", "purchased"),
        ("He has chosen it.", "chosen", "picked"),
        ("He has concealed it.", "concealed", "hidden"),
        ("He has begun it.", "begun", "started"),
        ("The children slept.", "children", "kids"),
        ("They are halting the work.", "halting", "stopping"),
        ("Shouting helps.", "Shouting", "Yelling"),
        ("STOP SHOUTING", "SHOUTING", "YELLING"),
        ("They gave up early.", "gave up", "quit"),
        ("They surrendered early.", "surrendered", "gave up"),
    ],
)
def test_tense_number_case_and_phrases(ask, text, word, expected):
    found = {s.text: s for s in ask(text, word)}
    assert found[expected].apply() == text.replace(word, expected)


def test_a_vague_word_still_gets_its_form(ask):
    assert {"gotten", "got", "brought", "done"} & set(texts(ask("He has taken it.", "taken", k=7)))
    found = texts(ask("Running helps.", "Running"))
    assert len(found) == 5
    assert all(word[0].isupper() and word.split()[0].endswith("ing") for word in found)


def test_degree(ask):
    found = texts(ask("The new lamp is brighter.", "brighter", k=None))
    assert {"more luminous", "more brilliant"} & set(found[:5])
    assert all(word.startswith("more ") or word.endswith(("er", "worse")) for word in found)
    assert not {"darker", "dimmer", "duller"} & set(found)


@pytest.mark.parametrize(
    ("text", "word", "substitute", "expected"),
    [
        ("an enormous dog", "enormous", "huge", "a huge dog"),
        ("a truthful man", "truthful", "honest", "an honest man"),
        ("An odd case", "odd", "unique", "A unique case"),
        ("A BIG DOG", "BIG", "enormous", "AN ENORMOUS DOG"),
        ('a "big" dog', "big", "enormous", 'an "enormous" dog'),
        ("Vitamin A lack is rare.", "lack", "absence", "Vitamin A absence is rare."),
    ],
)
def test_articles_follow_by_sound(english, text, word, substitute, expected):
    assert english.rank(text, word, [substitute])[0].apply() == expected


def test_two_uses(english):
    text = "The bear could not bear the heat."
    assert [english.disambiguate(text, "bear", nth=nth)[0].pos for nth in (1, 2)] == ["n", "v"]
    assert english.suggest(text, "bear", nth=2)[0].start == 19


def test_surrounding_text(ask):
    best = ask("It doesn’t  run on v2.1.4, sadly.", "run")[0]
    assert best.apply() == f"It doesn’t  {best.text} on v2.1.4, sadly."


def test_part_of_a_word(ask):
    assert ask("The party loved the art.", "art")[0].start == 20
    with pytest.raises(inlieu.QueryError, match="cuts a word"):
        ask("The party loved the art.", (5, 8))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John flew to the United States.", ["flew"]),
        ("I live in a big house.", ["live", "big", "house"]),
        ("He picked the letter up for the third time.", ["letter", "time"]),
        ("They gave up real estate.", ["gave up", "real estate"]),
        ("She hasn't seen http://a.org/big-house, `open file` or <table>.", ["seen"]),
    ],
)
def test_names_function_words_and_code_are_left_alone(english, text, expected):
    assert [target.text for target, _ in english.suggest_all(text)] == expected


def test_obscure_words(ask):
    found = texts(ask("He ate an apple.", "apple", k=None))
    assert all(word.islower() and "malus" not in word for word in found)
    assert "Malus pumila" in texts(ask("He ate an apple.", "apple", k=None, safe=False))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("We love hiking.", "love"),
        ("A black man spoke.", "black"),
        ("She is a woman.", "woman"),
        ("He is homosexual.", "homosexual"),
        ("What nonsense!", "nonsense"),
    ],
)
def test_offensive_words(ask, text, word):
    found = {word for s in ask(text, word, k=None) for word in s.lemma.lower().split()}
    assert found
    assert not found & (offensive_words() | {"coon", "fag", "queer", "bang", "broad", "dyke"})


def test_love(ask):
    assert {"enjoy", "adore"} <= set(texts(ask("We love hiking.", "love")))


def test_no_other_spelling_or_form_and_no_antonym(ask):
    assert not {"color", "colours"} & set(texts(ask("a nice colour", "colour", k=None)))
    assert "gray" not in texts(ask("a grey sky", "grey", k=None, safe=False))
    assert "sold" not in texts(ask("He bought it.", "bought", k=None, safe=False))


def test_a_mass_noun_gets_no_plural(ask):
    assert "informations" not in texts(ask("These facts are wrong.", "facts", k=None))


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("They are searching for gold.", "searching", "looking for"),
        ("She abandoned it.", "abandoned", "gave up"),
        ("Here is a tip.", "tip", "advice"),
        ("He left an hour later.", "later", "more belatedly"),
    ],
)
def test_nothing_that_breaks_the_sentence(ask, text, word, wrong):
    found = texts(ask(text, word, k=None))
    assert found
    assert wrong not in found


def test_unknown_word(ask):
    assert ask("We blorfed all night.", "blorfed") == []


def test_a_guessed_tag_falls_back_and_a_given_one_does_not(english):
    assert english.disambiguate("the tomato soup", "tomato")[0].pos == "n"
    assert english.disambiguate([inlieu.Token("tomato", tag="JJ")], 0) == []
    assert english.suggest("the tomato soup", "tomato", pos="a") == []


def test_determinism(english_cli):
    query = "suggest", "The bright child ran a small but growing business.", "--explain", "--json"
    assert english_cli(*query, PYTHONHASHSEED=1) == english_cli(*query, PYTHONHASHSEED=2)


QUERY = "She bought an enormous house.", "enormous"


def test_threads_making_their_first_call_together(english, english_path):
    fresh, barrier = inlieu.load(english_path), Barrier(8)

    def first_call(_):
        barrier.wait()
        return fresh.suggest(*QUERY)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(first_call, range(8))) == [english.suggest(*QUERY)] * 8


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_processes(english, start):
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as pool:
        assert pool.submit(english.suggest, *QUERY).result() == english.suggest(*QUERY)


def test_offline(english_path):
    script = f"""
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
import inlieu
print(inlieu.load({str(english_path)!r}).suggest{QUERY}[0].text)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip()
