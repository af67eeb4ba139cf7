import pytest

import inlieu
from inlieu_builder.sources.glossary import read

CLEAN = """term,part of speech,definition,synonyms,example
bank,noun,A set of memory chips on a board,"memory module, DIMM",The chip sits in the second bank
pull request,noun,A proposed change to code,merge request;PR,
kubectl,,The tool that controls a cluster,,
"""


def senses(tmp_path, text):
    (tmp_path / "terms.csv").write_text(text, "utf-8", newline="")
    return list(read(tmp_path / "terms.csv"))


@pytest.fixture(scope="module")
def custom(bare, sources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("glossary")
    (folder / "terms.csv").write_text(CLEAN)
    build = "build", "--sources", sources, "--glossary", folder / "terms.csv"
    assert "-o FILE" in bare.error(*build)
    assert "would overwrite its source" in bare.error(*build, "-o", folder / "terms.csv")
    assert "glossary\t3 senses" in bare(*build, "-o", folder / "mine.inlieu")
    return inlieu.load(folder / "mine.inlieu")


def test_a_term_wins_in_its_own_context_and_only_there(custom):
    best = custom.suggest("The chips on this board fill two banks.", "banks")[0]
    assert (best.text, best.evidence.sources) == ("memory modules", ("glossary",))
    assert custom.suggest("She deposited money at the bank.", "bank")[0].sense.id.startswith(
        "wordnet:"
    )


def test_phrases_and_abbreviations_are_found(custom):
    found = {
        t.text: [s.text for s in words]
        for t, words in custom.suggest_all("I opened two pull requests.")
    }
    assert set(found["pull requests"]) == {"merge requests", "PRs"}
    assert "pull request" in [s.text for s in custom.suggest("Please open a PR today.", "PR")]
    assert custom.senses("kubectl")[0].pos == "n"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our terms,,,,\n,,,,\n" + CLEAN.replace("\npull", "\n,,,,\n\npull"),
        CLEAN.replace("term,part of speech", "Term ,POS").replace("bank,noun", "Bank , Noun."),
        CLEAN.replace("e, D", "e| D").replace(",", "\t").replace("e| D", "e, D"),
        CLEAN.replace("t;P", "t|P").replace(",", ";"),
    ],
)
def test_as_people_save_it(tmp_path, saved):
    assert senses(tmp_path, saved) == senses(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("bank,noun,a thing\n", "no header row"),
        ("term,definition,synonims\n", "headed 'synonims'"),
        ("term,pos,definition\na,noun,b\nc,thing,d\n", "line 3: the part of speech 'thing'"),
        ("term,synonyms\ncar,auto,motor\n", "line 2: 3 cells under 2 headings"),
        ("term,definition\n,lost\n", "line 2: each row needs a term"),
    ],
)
def test_what_is_ambiguous_names_its_cause(tmp_path, saved, message):
    with pytest.raises(inlieu.DataError, match=message):
        senses(tmp_path, saved)
