"""Generated tables in every dialect: `augment` keeps every row and every other cell, or says why not."""

import csv
import io
import os
import re
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from click.testing import CliRunner

from inlieu.cli import commands
from inlieu.streams.dialects import Dialect

TABLES = int(os.environ.get("INLIEU_TABLES", 60))  # of each kind
# Every cell can be reworded, so that one which is taken for the text shows it.
PLAIN = ["He bought it", "an enormous river", "money", "Kids quickly bought money"]
PROSE = [", ", "; ", ' "', '" ', "'s ", "\n", "\r\n", "\n\n", " 007 ", " é😀 "]
AWKWARD = [*PROSE, *'"""\'\',,;;||\t\t\\\\\n\n ', '""', '"\n', ",text,", "\ttext\t", "\n#", "\0"]

STANDARD = [
    {"quoting": quoting} for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC)
]
UNUSUAL = [
    {"quoting": csv.QUOTE_NONE, "escapechar": "\\"},
    {"doublequote": False, "escapechar": "\\"},
    {"doublequote": False, "escapechar": "\\", "quoting": csv.QUOTE_ALL},
    {"quotechar": "'"},
    {"quotechar": "'", "quoting": csv.QUOTE_ALL},
    {"quotechar": "'", "doublequote": False, "escapechar": "\\"},
    {"escapechar": "\\"},  # read without its escape, which stands only before itself
]
UNQUOTED = [{"quoting": csv.QUOTE_NONE, "quotechar": None, "delimiter": "\t"}]


def cell(random, marks, unquoted):
    pieces = [
        random.choice(random.choice([PLAIN, marks, marks])) for _ in range(random.randrange(6))
    ]
    return re.sub(r"[\t\r\n]", " ", "".join(pieces)) if unquoted else "".join(pieces)


def table(random, dialects, marks):
    """A table as csv.writer writes it, and its rows as csv.reader reads them."""
    dialect = {"delimiter": random.choice(",,;\t\t|")} | random.choice(dialects)
    dialect["lineterminator"] = random.choice(["\r\n", "\n"])
    unquoted = dialects is UNQUOTED
    width = random.randint(1, 4)
    place = random.randrange(width)
    rows = [["text" if i == place else f"c{i}" for i in range(width)]] * (random.random() < 0.75)
    headed = bool(rows)
    rows += [["zz"] * width] * random.choice([0, 0, 0, 0, 0, 0, 300])
    for _ in range(random.randint(2, 8)):
        awkward = [random.random() < 0.4 for _ in range(width)]
        rows.append([cell(random, marks, unquoted) if a else random.choice(PLAIN) for a in awkward])
    with suppress(csv.Error):
        csv.writer(written := io.StringIO(newline=""), **dialect).writerows(rows)
        if parsed(written.getvalue(), dialect) == rows:
            return dialect, place, headed, rows, written.getvalue()
    return table(random, dialects, marks)  # the csv module itself could not carry that one


def parsed(written, dialect):
    return list(csv.reader(io.StringIO(written, newline=""), **dialect))


def apart_from_words(row, place):
    return [*row[:place], re.sub("[A-Za-z]+", "w", row[place]), *row[place + 1 :]]


@pytest.mark.parametrize(
    ("dialects", "marks", "told", "least_read"),
    [
        (STANDARD, PROSE, False, 0.95),
        (STANDARD, AWKWARD, False, 0.95),
        (UNQUOTED, AWKWARD, False, 0.9),
        (UNUSUAL, AWKWARD, False, 0.9),
        (STANDARD + UNUSUAL[:-1], AWKWARD, True, 1),
        (UNQUOTED, AWKWARD, True, 1),
    ],
    ids=["prose", "awkward", "unquoted", "unusual", "with options", "unquoted with options"],
)
def test_every_row_and_every_other_cell_is_kept_or_the_cause_is_named(
    tiny_path, tmp_path, dialects, marks, told, least_read
):
    read = reworded = 0
    for seed in range(TABLES):
        dialect, place, headed, rows, written = table(Random(seed), dialects, marks)
        source = tmp_path / ("in.tsv" if dialect["delimiter"] == "\t" else "in.csv")
        source.write_bytes(written.encode())
        # With its original before each variant, a row that was split or merged shows.
        options = ["--keep-original", "--method=first-sense", f"--bundle={tiny_path}"]
        options += [] if headed else ["--no-header", f"--column={place + 1}"]
        if told:
            options += [f"--separator={dialect['delimiter']}", *["--header-line=1"] * headed]
            options += ["--quote", dialect.get("quotechar", '"') or "none"]
            options += ["--escape", dialect.get("escapechar", "none")]
        done = CliRunner().invoke(commands, ["augment", str(source), *options])
        case = seed, dialect, written[-400:], done.stderr
        if done.exit_code:
            assert isinstance(done.exception, SystemExit), case
            assert re.fullmatch(r"(.*in\.[ct]sv.*; .*\n)+", done.stderr), case
            continue
        output = parsed(done.stdout_bytes.decode(), dialect)
        assert [row for row in output if row in rows] == rows, case
        for before, row in pairwise(output):
            if row not in rows:
                assert apart_from_words(row, place) == apart_from_words(before, place), case
                reworded += 1
        read += 1
    assert read >= least_read * TABLES
    assert reworded > 2 * read


@pytest.mark.parametrize(
    ("quote", "escape", "like", "written"),
    [
        ('"', "", "it", '"1,3-diol\'s"'),
        ("'", "", " 'it'", " '1,3-diol''s'"),
        ('"', "\\", "it", "1\\,3-diol's"),
    ],
)
def test_a_substitute_that_holds_a_mark_stays_in_its_cell(quote, escape, like, written):
    assert Dialect(",", quote, escape, False).cell("1,3-diol's", like) == written
