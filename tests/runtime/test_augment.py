import csv
import io
import json

import pytest

import inlieu
from inlieu.results import edited

TEXT = "The happy children quickly bought an enormous house and never sold the old car."


def test_variants_are_seeded_distinct_and_carry_their_edits(english):
    variants = english.augment(TEXT, n=4, rate=0.3, seed=1)
    assert (
        variants
        == english.augment(TEXT, n=4, rate=0.3, seed=1)
        != english.augment(TEXT, n=4, rate=0.3, seed=2)
    )
    assert len({TEXT, *(variant.text for variant in variants)}) == 5
    assert all(edited(TEXT, variant.edits) == variant.text for variant in variants)
    assert {len(variant.edits) for variant in variants} == {3}


def test_protected_words_and_negation_stay(english):
    text = "The children hardly ate, and did not like the enormous old house."
    variants = english.augment(text, n=20, rate=1, protect=["child", "Old  House"])
    assert variants
    for variant in variants:
        assert all(kept in variant.text for kept in ("children hardly", "did not", "old house"))


def test_rates_and_thresholds(tiny):
    assert tiny.augment(TEXT, rate=0) == tiny.augment(TEXT, min_score=9) == []
    with pytest.raises(inlieu.QueryError, match="between 0 and 1"):
        tiny.augment(TEXT, rate=20)


def augment(cli, tmp_path, name, content, *options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli.run("augment", tmp_path / name, "--method", "first-sense", *options)


@pytest.mark.parametrize(
    ("content", "delimiter"),
    [
        ('id,text\n007,"He bought it, twice"\n', ","),
        ('\ufeffReviews,\r\n,\r\nid,Text\r\n\r\n007,"He bought it, twice"\r\n', ","),
        ("id;text\n007;He bought it, twice\n", ";"),
        ("id\ttext\n007\tHe bought it, twice", "\t"),
    ],
)
def test_tables_as_people_save_them(cli, tmp_path, content, delimiter):
    output = augment(cli, tmp_path, "in.csv", content).stdout
    assert list(csv.reader(io.StringIO(output), delimiter=delimiter))[1:] == [
        ["007", "He purchased it, twice"]
    ]


def test_a_tsv_with_bare_quotes_keeps_them(cli, tmp_path):
    output = augment(cli, tmp_path, "in.tsv", 'text\tlabel\n"No," he bought "it\t1\n').stdout
    assert output == 'text\tlabel\n"No," he purchased "it\t1\n'


def test_no_row_is_lost_and_a_formula_is_left_alone(cli, tmp_path):
    content = "text,label\n=bought(A1),1\nzzz,2\n,3\n"
    assert augment(cli, tmp_path, "in.csv", content).stdout == content


def test_json_lines_keep_their_fields(cli, tmp_path):
    done = augment(
        cli,
        tmp_path,
        "in.jsonl",
        '{"body": "He bought it", "y": [1]}',
        "--column",
        "body",
        "--edits",
    )
    edit = {"start": 3, "end": 9, "replacement": "purchased"}
    assert json.loads(done.stdout) == {"body": "He purchased it", "y": [1], "edits": [edit]}


def test_bad_rows_are_reported_and_the_rest_go_on(cli, tmp_path):
    done = augment(cli, tmp_path, "in.csv", b"text,n\na,b,c\ncaf\xe9,1\nHe bought it,2\n")
    assert (done.returncode, done.stdout) == (1, "text,n\nHe purchased it,2\n")
    assert "line 2: 3 cells under 2 headings" in done.stderr
    assert "line 3: not UTF-8" in done.stderr
    assert "no column headed 'text'" in augment(cli, tmp_path, "in.csv", "a,b\n").stderr


def test_the_output_never_overwrites_the_input(cli, tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "in.txt")
    done = augment(cli, tmp_path, "in.txt", "He bought it\n", "-o", tmp_path / "link.txt")
    assert "would overwrite the input" in done.stderr
    assert (tmp_path / "in.txt").read_text() == "He bought it\n"


def test_workers_give_the_same_output(cli):
    lines = "".join(f"{n} children bought an enormous bank\n" for n in range(600))
    assert cli("augment", "-n", 2, "--jobs", input=lines) == cli("augment", "-n", 2, input=lines)


def test_solr_export(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\ufeffbought\r\n\r\nzzz\r\nmoney\r\n")
    output = cli(
        "synonyms", "--from", tmp_path / "words.txt", "--format", "solr", "--method", "first-sense"
    )
    assert output == "bought => bought, purchased\nmoney => money, cash\n"
