import json

import pytest


def batch(cli, *rows, options=()):
    lines = "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)
    done = cli.run("batch", *options, input=lines)
    return done, [json.loads(line) for line in done.stdout.splitlines() if line]


def test_a_word_and_its_span_get_the_same_answer(cli):
    text = "They fished by the river bank."
    done, (word, span) = batch(
        cli, {"text": text, "target": "bank"}, {"text": text, "start": 25, "end": 29}
    )
    assert done.returncode == 0
    assert word["substitutes"] == span["substitutes"]
    assert list(word["substitutes"][0]) == ["text", "lemma", "score", "start", "end", "replacement"]
    assert list(word["senses"][0]) == ["id", "keys", "gloss", "score"]


def test_other_fields_are_kept_to_the_digit(cli):
    done, _ = batch(
        cli, '\ufeff{"id": 0.10000000000000000001, "text": "a bank", "target": "bank"}\r'
    )
    assert done.stdout.startswith('{"id": 0.10000000000000000001, "text": "a bank"')


def test_every_candidate_comes_back_as_given(cli):
    request = {
        "text": "The river banks.",
        "target": "banks",
        "pos": "n",
        "candidates": ["zzz", "Shore", "lender"],
    }
    _, (row,) = batch(cli, request, options=["-k", "1", "--method", "lesk"])
    assert [(s["lemma"], s["text"]) for s in row["substitutes"]][:2] == [
        ("Shore", "shores"),
        ("lender", "lenders"),
    ]
    assert len(row["substitutes"]) == 3


def test_bad_rows_are_reported_and_the_rest_go_on(cli):
    good = {"text": "a bank", "target": "bank"}
    done, rows = batch(
        cli, "{", "[" * 100_000, "", {"id": 4, "text": 1}, good | {"target": "x"}, good
    )
    assert done.returncode == 1
    assert len(done.stdout.splitlines()) == 6
    assert ["error" in row for row in rows] == [True, True, True, True, False]
    assert rows[2]["id"] == 4
    assert [line.split(":")[0][-6:] for line in done.stderr.splitlines()] == [
        f"line {n}" for n in (1, 2, 4, 5)
    ]


def test_workers_give_the_same_output(cli):
    rows = [{"n": n, "text": f"{n} river banks", "target": "banks"} for n in range(700)]
    assert batch(cli, *rows, options=["--jobs", "2"])[0].stdout == batch(cli, *rows)[0].stdout


@pytest.mark.parametrize("own", ["error", "senses", "substitutes"])
def test_a_field_that_an_answer_would_overwrite_is_refused_and_kept(cli, own):
    request = f'{{"{own}": 1e400, "text": "a bank", "target": "bank"'
    done, (row,) = batch(cli, request + "}")
    assert done.returncode == 1
    assert f'line 1: it has "{own}" of its own' in done.stderr
    assert done.stdout.startswith(request)
    assert row.keys() == {own, "text", "target", "error"}
    assert row[own] == float("inf")


def test_a_huge_number_is_one_line(cli):
    good = {"text": "a bank", "target": "bank"}
    done, rows = batch(cli, good | {"nth": 10**30}, good)
    assert done.stderr.count("\n") == 1
    assert ["error" in row for row in rows] == [True, False]
    assert "'-k'" in cli.error("batch", "-k", 10**30)
    assert "'--nth'" in cli.error("suggest", "a bank", "bank", "--nth", 10**30)
