import pytest

import inlieu


def words(found):
    return [substitute.text for substitute in found]


def test_the_context_picks_the_sense(tiny):
    assert words(tiny.suggest("They fished by the river bank.", "bank", method="lesk")) == ["shore"]
    assert words(tiny.suggest("The bank lent us money.", "bank", method="lesk"))[0] == "lender"


def test_the_score_is_the_size_of_the_overlap(tiny):
    best = tiny.disambiguate("She deposited cheques at the bank.", "bank", method="lesk")[0]
    assert (best.id, best.keys) == ("wordnet:bank%1:00:00::", ("bank%1:00:00::",))
    assert (best.score, set(best.evidence.words)) == (2, {"deposit", "cheque"})


def test_no_overlap_gives_nothing_but_the_default_falls_back(tiny):
    assert tiny.suggest("The bank was there.", "bank", method="lesk") == []
    best = tiny.suggest("The bank was there.", "bank")[0]
    assert best.evidence.fallback
    assert best.sense.id == "wordnet:bank%1:00:00::"


@pytest.mark.parametrize(("context", "expected"), [(1, []), (3, []), (5, ["shore"])])
def test_the_window_counts_sentences(tiny, context, expected):
    text = "A river flows. Birds sing. The bank is green. Night falls."
    assert words(tiny.suggest(text, "bank", method="lesk", context=context)) == expected


def test_first_sense_gives_synonyms_in_sense_order(tiny_path):
    found = inlieu.load(tiny_path, only="wordnet").suggest(
        "A river bank.", "bank", method="first-sense"
    )
    assert words(found) == ["lender", "shore"]


def test_sources_can_be_filtered(tiny_path):
    def offered(**filters):
        lexicon = inlieu.load(tiny_path, **filters)
        return set(words(lexicon.suggest("A bank.", "bank", method="first-sense", safe=False)))

    assert offered(only=["wordnet"]) == offered(without=["wiktionary"]) == {"lender", "shore"}
    assert offered(only=["wiktionary"]) >= {"depository", "tier"}
    assert "lender" not in offered(only=["wiktionary"])
    with pytest.raises(inlieu.QueryError, match="no source 'moby'"):
        offered(only=["moby"])


def test_commands_print_what_the_library_returns(cli, tiny):
    text = "They fished by the river bank."
    assert cli("suggest", text, "bank", "--method", "lesk") == "shore\t2.00\n"
    assert [s["id"] for s in cli.json("disambiguate", text, "bank")] == [
        s.id for s in tiny.disambiguate(text, "bank")
    ]
    assert [s["id"] for s in cli.json("senses", "banks", "--pos", "n")] == [
        s.id for s in tiny.senses("bank", "n")
    ]
    assert "'bench' is not in the text" in cli.error("suggest", text, "bench")
    assert "--method" in cli.error("suggest", text, "bank", "--method", "guess")
