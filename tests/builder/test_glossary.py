import pytest

import inlieu
from inlieu_builder.sources.glossary import read

CLEAN = """term,part of speech,definition,synonyms,example
bank,noun,A set of memory chips on a board,"memory module, DIMM",The chip sits in the second bank
pull request,noun,A proposed change to code,merge request;PR,
kubectl,,The tool that controls a cluster,,
ibuprofen,noun,A drug for pain,"Motrin; 1,3-diol; N/A",
"""


def words(tmp_path, text):
    return [[lemma.word for lemma in sense.lemmas] for sense in senses(tmp_path, text)]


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
    assert "glossary\t4 senses" in bare(*build, "-o", folder / "mine.inlieu")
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


def test_synonyms_are_offered_as_they_were_written(custom, bare):
    text = "She took ibuprofen for the pain."
    offered = bare.json("suggest", text, "ibuprofen", "--bundle", custom.bundle.path)
    assert {substitute["text"] for substitute in offered} == {"Motrin", "1,3-diol"}


@pytest.mark.parametrize(
    ("term", "synonyms", "found"),
    [
        ("a", "N/A", ["a"]),
        ("a", "-; none; NA; #N/A; TBD", ["a"]),
        ("sodium", "Na", ["sodium", "Na"]),
        ("North America", "NA", ["North America", "NA"]),
        ("a", "b,c, B12,B6", ["a", "b", "c", "B12", "B6"]),
        ("a", "butane-1,3-diol, N,N-DMT,x (y, z)", ["a", "butane-1,3-diol", "N,N-DMT", "x (y, z)"]),
        ("chat app", "Slack", ["chat app", "Slack"]),
        (
            "Ibuprofen",
            "Motrin, Pain Killers, GitHub",
            ["ibuprofen", "Motrin", "pain killers", "GitHub"],
        ),
        ("Tachycardia", "Vitamin C, New York", ["tachycardia", "vitamin C", "New York"]),
    ],
)
def test_what_a_cell_of_synonyms_holds(tmp_path, term, synonyms, found):
    assert words(tmp_path, f'term,definition,synonyms\n{term},A thing,"{synonyms}"\n') == [found]


def test_every_column_and_row_is_used_or_named(bare, sources, tmp_path):
    (tmp_path / "terms.csv").write_text(
        "Terms\nterm,Synonym 1,Aliases,Brands\ncar,auto,motor,Ford\nvan,n/a\nbus,coach\n"
    )
    how = "--recipe=dictionary", "--sources", sources, "-o", tmp_path / "mine"
    done = bare.run("build", "--glossary", tmp_path / "terms.csv", *how)
    title, column, row = done.stderr.splitlines()
    assert "skipped line 1, above the header: 'Terms'" in title
    assert "not used: 'Brands'" in column
    assert "line 4: skipped" in row
    assert {s.text for s in inlieu.load(tmp_path / "mine").synonyms("car")} == {"auto", "motor"}


def test_stray_quotes_in_a_tsv_merge_no_rows(tmp_path):
    saved = 'term\tsynonyms\nfloppy\t"3.5 inch\nrack\t19"\n'
    with pytest.raises(inlieu.DataError, match=r"line 2: a quotation mark .*; save it as CSV"):
        senses(tmp_path, saved)
    assert [term for term, _ in words(tmp_path, saved + 'tv\t40" set\n')] == [
        "floppy",
        "rack",
        "tv",
    ]


@pytest.mark.filterwarnings("ignore:.*above the header")
@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our terms,,,,\n,,,,\n" + CLEAN.replace("\npull", "\n,,,,\n\npull"),
        CLEAN.replace("term,part of speech", "Term ,POS").replace("bank,noun", "Bank , Noun."),
        CLEAN.replace(",", "\t").replace("e\t D", "e, D").replace("1\t3", "1,3"),
        CLEAN.replace("t;P", "t|P").replace(",", ";").replace("1;3", "1,3"),
        CLEAN.replace("cluster,,", "cluster").replace(",\n", "\n"),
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
