import pytest

import inlieu
from inlieu.text.roles import neighbours


def order(found):
    return [substitute.lemma for substitute in found]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (
            "The union signed the new labour contract.",
            "signed",
            {"subject": "union", "object": "contract"},
        ),
        ("The contract was quickly signed.", "signed", {"object": "contract", "manner": "quickly"}),
        (
            "She is a bright young student.",
            "bright",
            {"modified": "student", "and-adjective": "young"},
        ),
        ("The lamp is very bright.", "bright", {"modified": "lamp", "degree": "very"}),
        (
            "They robbed a small bank of gold.",
            "bank",
            {"governor": "rob", "adjective": "small", "of": "gold"},
        ),
    ],
)
def test_syntactic_neighbours(english, text, word, expected):
    _, target, _ = english.targets.find(text, word, 1, 1, None, None, False)
    assert dict(neighbours(target)) == expected


@pytest.mark.parametrize(
    ("word", "first", "second", "candidates"),
    [
        ("bright", "She is a bright student.", "He lit a bright lamp.", ["smart", "luminous"]),
        ("runs", "She runs a small company.", "He runs across the field.", ["manage", "sprint"]),
        ("heavy", "We had heavy rain.", "He lifted a heavy box.", ["intense", "bulky"]),
    ],
)
def test_the_context_changes_the_order(english, word, first, second, candidates):
    assert order(english.rank(first, word, candidates)) == candidates
    assert order(english.rank(second, word, candidates)) == candidates[::-1]


def test_any_candidate_is_scored_and_the_given_order_decides_nothing(english):
    candidates = ["blorf", "giraffe", "automobile", "", "Motor Vehicle"]
    ranked = english.rank("He parked the car.", "car", candidates)
    assert ranked == english.rank("He parked the car.", "car", candidates[::-1])
    assert ranked[0].lemma == "automobile"
    assert sorted(order(ranked)) == sorted(candidates)


def test_scores_compare_across_words(english):
    easy, hard = (
        english.suggest(f"He saw the {word}.", word)[0].score for word in ("automobile", "elbow")
    )
    assert 0 < hard < easy < 1


def test_a_rare_word_still_gets_an_answer(english):
    assert "talkative" in order(english.suggest("a garrulous, gabby man", "gabby"))
    assert "long" in order(english.suggest("a sesquipedalian word", "sesquipedalian", pos="a"))


def test_it_refuses_source_filters(english_path):
    with pytest.raises(inlieu.QueryError, match="mixes its sources"):
        inlieu.load(english_path, only="wordnet").suggest("a big dog", "big")


def test_a_bundle_without_it_says_so(bare, sources, tmp_path):
    bare("build", "--sources", sources, "--recipe", "dictionary", "-o", tmp_path / "plain.inlieu")
    query = "suggest", "He bought it.", "bought", "--bundle", tmp_path / "plain.inlieu"
    assert bare(*query).startswith("purchased")
    assert "built without the ranker" in bare.error(*query, "--method", "ranker")


def test_training_data_is_marked_and_left_out_by_default(cli, sources):
    command = "eval", "coinco", sources / "coinco", "--protocol", "generation"
    assert "split:test" in cli.json(*command)["signature"]
    assert "training" not in cli(*command)
    assert "includes-training-data" in cli.json(*command, "--split", "all")["signature"]
    assert "was trained on" in cli(*command, "--split", "dev")


def test_it_beats_extended_lesk_on_dev(english_cli, real):
    options = "--protocol", "ranking", "--split", "dev", "--against", "extended-lesk"
    lead = english_cli.json("eval", "coinco", real("coinco"), *options)["against"]["metrics"]["gap"]
    assert lead["interval"][0] > 5
