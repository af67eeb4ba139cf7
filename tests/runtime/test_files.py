"""`augment` on files as they come: no row is lost, and only the named text changes."""

import bz2
import gzip
import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX signals and devices")
FILLER = "zz\t1\n" * 1200
NO_HEADER = "--no-header --column"


@pytest.fixture
def command(tiny_path):
    return [
        sys.executable,
        "-m",
        "inlieu",
        "augment",
        "--method=first-sense",
        "--bundle",
        tiny_path,
    ]


@pytest.fixture
def augment(command, tmp_path):
    """Runs it on a file of this name, or on standard input for "-". Line ends stay as written."""

    def run(name, content, options=""):
        data = content if isinstance(content, bytes) else content.encode()
        if name != "-":
            (tmp_path / name).write_bytes(data)
        done = subprocess.run(
            [*command, name, *options.split()], input=data, capture_output=True, cwd=tmp_path
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def cases(*rows):
    return [pytest.param(*row[1:], id=row[0]) for row in rows]


# <bought> is to be reworded. Any other "bought" or "money" could be, and must not.
READ = cases(
    ("prose", "a.txt", 'Well, he <bought> it, for 1,000 or so.\n"No," he <bought> it;so\n', ""),
    ("prose on a pipe", "-", "Oh,he <bought> it\nI can call, text, or email\n{n} <bought> it\n", ""),
    ("blank lines", "a.txt", "\nHe <bought> it\r\n  \n\nzz\rHe <bought> it\n\n", ""),
    ("lines by option", "a.txt", "zz\tHe <bought> it\n", "--format lines"),
    ("Excel", "a.csv", 'id;Text;n\r\n007;"He <bought> it; ""twice""";1,5\r\n;;\r\n', ""),
    ("pandas", "a.csv", ',text,label\n0,"He <bought> it,\nyes",money\n1,,money\n', ""),
    ("joined files", "a.csv", "id,money\n1,I <bought> it\nid,money\n", "--column money"),
    ("unnamed columns", "a.csv", ",0,1\n0,money,He <bought> it\n", "--column 1"),
    ("quoted numbers", "a.csv", '"id","text","n"\n"007","He <bought> it",7\n', ""),
    ("spaces", "a.csv", 'id, text, label\n1, "He <bought> it, so", money\n', ""),
    ("inches", "a.csv", 'text,label\nHe <bought> a 5" one,"money, cash"\n', ""),
    ("backslashes", "a.csv", 'text,label\n"He <bought> \\"it\\", so",money\n', ""),
    ("one column", "a.csv", "text\nHe <bought> it\n\nI <bought> it, text, or so\n", ""),
    ("one quoted column", "a.csv", 'text\n"He <bought>\nit, so"\n""\n', ""),
    ("a number as text", "a.tsv", "text\tlabel\n5\tmoney\n =bought(A1)\tmoney\n", ""),
    ("stray quotes", "a.tsv", 'text\tl\n"He <bought> it\tmoney\nzz"\tmoney\na "b" c\tmoney\n', ""),
    ("quoting by option", "a.tsv", 'text\tl\n"He <bought> it\tmoney\nzz"\tmoney\n', "--quote none"),
    ("a late quote", "a.tsv", f'text\tl\n{FILLER}"He <bought>\tit\nand\t<bought>\tit"\tmoney\n', ""),
    ("another separator", "a.csv", "l:text\nmoney:He <bought> it\n", "--separator :"),
    ("no header", "a.csv", '"3","money","I <bought> it, so"\n"2","b","c"\n', f"{NO_HEADER} 3"),
    ("no header on a pipe", "-", "money\tI <bought> it, so\nmoney\tzz, so\n", f"{NO_HEADER} 2"),
    ("no header, semicolons", "a.csv", "money;I <bought> it, so\nmoney;zz\n", f"{NO_HEADER} 2"),
    ("two columns", "a.csv", "a,b,c\nI <bought> it,money,We <bought> it\n", "--column a --column c"),
    ("two fields", "a.jsonl", '{"a": "I <bought> it", "b": "We <bought> it"}\n', "--field b --field a"),
    ("JSON on a pipe", "-", '{ "money": "money", "text": "He <bought> it" }\n', ""),
    ("no text", "a.jsonl", '{"text": null}\n{"text":NaN,"a":1}\n{"text": 5}\n{"text": ""}\n', ""),
    (
        "other fields",
        "a.jsonl",
        '{"p":0.1234567890123456789012,"q" : [1e400, -0, "\\u00e9\\/"], "a":1, "a":2,'
        '"in":{"text":"money"},"t\\u0065xt":"He <bought> \\u00e9" }\r\n',
        "",
    ),
    (
        "numbers that are no offsets",
        "a.jsonl",
        '{"text": "He <bought> it", "index": 1, "labels": [1, 3], "start": 0.5, "end": 2024, '
        '"start_time": 3, "weekend": 1, "begin": "2-3-2024", "entities": []}\n',
        "",
    ),
    (
        "offsets into another text",
        "a.jsonl",
        '{"context": "money", "q": "Who <bought> it?", "answers": {"answer_start": [0]}}\n',
        "--column q",
    ),
    ("offsets by option", "a.csv", "text,start\nHe <bought> it,3\n", "--ignore-offsets"),
)  # fmt: skip


@pytest.mark.parametrize(("name", "marked", "options"), READ)
def test_only_the_named_text_changes(augment, name, marked, options):
    done = augment(name, marked.replace("<bought>", "bought"), options + " --rate 1")
    assert done == (0, marked.replace("<bought>", "purchased"), "")


REFUSED = cases(
    ("a number in a row", "a.csv", '"1","a","b"\n"2","c","d"\n"3","e","f"\n', "--column 3", "--no-header"),
    ("a number in the first row", "a.csv", "3,Old,A\n2,New,B\n", "--column 3", "--no-header"),
    ("a name in a row", "a.csv", "id,sentence,kind\n1,A,photo\n2,B,text\n3,C,text\n", "", "--header-line"),
    ("a name in a pandas row", "a.csv", ",kind\n0,text\n1,photo\n", "", "--header-line"),
    ("a name in one column", "a.csv", "sentence\nA car\ntext\nA house\n", "", "--header-line"),
    ("a name in a sentence", "a.csv", "text\nI call, text, or so\nRed, big, old\n", "", "--header-line"),
    ("a heading missing", "a.csv", "text\nA car,money\nA house,money\n", "", "--separator none"),
    ("a column missing", "a.csv", "a,b\n1,2\n", "--column a --column c", "no column headed 'c'"),
    ("no such position", "a.csv", "a,b\n", f"{NO_HEADER} 3", "has 2 columns"),
    ("two separators", "a.csv", "1;a,b\n2;c,d\n", f"{NO_HEADER} 2", "--separator ';'"),
    ("tabs", "a.txt", "money\tthe kids bought it\n", "", "--format"),
    ("tabs far down", "a.txt", "zz\n" * 50 + "money\tthe kids bought it\n", "", "line 51: .*--format"),
    ("labels after a comma", "a.txt", "He bought it, money\n" * 3, "", "--format"),
    ("labels after an at sign", "a.txt", "He bought it .@money\n" * 3, "", "--format"),
    ("keys", "a.yaml", "money: He bought it\ncash: We bought it\n", "", "--format"),
    ("a fenced block", "a.md", "Run:\n```sh\nbought money\n```\n", "", "line 2: code"),
    ("a script", "a.html", "<script>\nbought = money\n</script>\n", "", "line 1: code"),
    ("a header", "-", "text,label\nHe bought it,money\n", "", "--format"),
    ("a spaced header", "-", "id, text, label\n1, He bought it, money\n", "", "--format"),
    ("commas", "a.txt", 'He bought it,money\n"So, he did",money\n', "", "--format"),
    ("a title and semicolons", "a.dat", "Report\n\n" + "money;He bought it\n" * 20, "", "--format"),
    ("JSON below a comment", "-", '// all\n{"money": "He bought it"}\n', "", "--format"),
    ("JSON lists", "-", '["money", "He bought it"]\n', "", "--format"),
    ("CoNLL", "a.txt", "-DOCSTART- -X- -X- O\n\nKids NNS B-NP O\nbought VBD B-VP O\n", "", "--format"),
    ("tagged words", "a.txt", "Kids NNS\nbought VBD\nmoney NN\n. .\n", "", "--format"),
    ("columns in lines", "a.txt", "He bought it\n", "--format lines --column a", "no columns"),
    ("paired quotes", "a.tsv", 'text\tl\n"A house\tmoney\nA trip"\tmoney\n', "", "--quote none"),
    ("paired quotes in CSV", "a.csv", 'text,l\n"A house,money\nA trip",money\n', "", "--quote none"),
    ("cp1252", "a.csv", "text,catégorie\n".encode("cp1252"), "", "line 1: not UTF-8"),
    ("cp1252 by name", "a.csv", "catégorie\n".encode("cp1252"), "--column catégorie", "not UTF-8"),
    ("UTF-16", "a.csv", "text\n".encode("utf-16"), "", "not UTF-8"),
    ("gzip on a pipe", "-", gzip.compress(b"zz\n", mtime=0), "", "gzip"),
    ("gzip cut off", "a.gz", gzip.compress(b"zz\n" * 99, mtime=0)[:-9], "", "cannot be unpacked"),
    ("bzip2", "a.csv.bz2", bz2.compress(b"zz\n"), "", "is compressed"),
    ("Parquet", "a.parquet", b"PAR1\x15\x04\x15\xe0", "", "is Parquet"),
    ("a workbook", "a.xlsx", b"PK\x03\x04\x14\0", "", "workbook"),
    ("an array", "a.json", '[{"text": "He bought it"}]', "", "JSON array"),
    ("an indented array", "a.json", '[\n {"text": "He bought it"}\n]', "", "JSON array"),
    ("an indented object", "a.json", '{\n "text": "He bought it"\n}', "", "many lines"),
    *(
        (f"offsets {field}", "a.jsonl", f'{{"text": "He bought it", {field}}}\n', "", "offsets")
        for field in [
            '"answer_start": 10',
            '"answers": {"text": ["it"], "answer_start": [10]}',
            '"entities": [{"start": 10, "end": 12}]',
            '"meta": {"a": [{"BeginOffset": "10"}]}',
            '"label": [[10, 12, "X"]]',
            '"spans": [[10, 12]]',
            '"tokens": ["He", "bought", "it"]',
        ]
    ),
    ("a context", "a.csv", "context,answer_start\nHe bought it,3\n", "--column context", "offsets"),
    ("offset column", "a.tsv", "text\tStart\nHe bought it\t\nHe bought it\t3.0\n", "", "line 3: 'Start'"),
    ("offsets in a cell", "a.csv", "text,a\nHe bought it,\"[(10, 12, 'X')]\"\n", "", "offsets"),
    ("offsets from NumPy", "a.csv", "text,a\nHe bought it,{'answer_start': array([3])}\n", "", "offsets"),
)  # fmt: skip


@pytest.mark.parametrize(("name", "content", "options", "cause"), REFUSED)
def test_a_refusal_is_one_line_and_leaves_the_old_file(
    augment, tmp_path, name, content, options, cause
):
    (tmp_path / "out").write_text("old")
    status, _, error = augment(name, content, options + " -o out")
    assert status == 1
    assert re.fullmatch(f"Error: .*{cause}.*\n", error)
    assert (tmp_path / "out").read_text() == "old"


@pytest.mark.parametrize(
    ("title", "note"),
    [
        ("Reviews, 2024\n", "line 1, above the header: 'Reviews, 2024'"),
        ("Text,,\n,,\n", "lines 1 to 2, above the header: 'Text,, / ,,'"),
        ("sep=,\n\n", "lines 1 to 2, above the header: 'sep=,'"),
    ],
)
def test_a_title_is_skipped_and_named(augment, title, note):
    done = augment("a.csv", title + "id,text,l\n1,He bought it,money\n")
    assert done == (0, "id,text,l\n1,He purchased it,money\n", f"a.csv: skipped {note}\n")


def test_a_title_above_stray_quotes(augment):
    done = augment("a.tsv", 'All\nid\ttext\n1\t"I bought it\n2\ta "b\n')
    assert done[:2] == (0, 'id\ttext\n1\t"I purchased it\n2\ta "b\n')


def test_a_header_can_be_given_by_its_line(augment):
    _, output, note = augment("a.csv", "by,me\nid,text\n1,He bought it\n", "--header-line 2")
    assert (output, "'by,me'" in note) == ("id,text\n1,He purchased it\n", True)


@pytest.mark.parametrize(
    ("name", "lines", "bad"),
    [
        ("a.csv", ["id,text,l", '1,"A house,a', "2,A car,b", "3,A film,c"], [2]),
        ("a.csv", ["id,text,l", '1,"A house,a', "2,A car,b", '3,"A film, so",c'], [2]),
        ("a.csv", ["id,text,l", "1,A broken", "line,money", "2,A car,b"], [2, 3]),
        ("a.tsv", ["text\tl", 'a 5" one\ta', '"A', 'film"\tb', "A car\tb"], [3]),
    ],
)
def test_each_line_is_written_or_reported(augment, name, lines, bad):
    status, output, errors = augment(name, "\n".join(lines))
    assert status == 1
    assert output.splitlines() == [line for n, line in enumerate(lines, 1) if n not in bad]
    assert [int(number) for number in re.findall(r"line (\d+):", errors)] == bad


def test_a_bad_line_of_prose_leaves_a_blank_one(augment):
    assert augment("a.txt", b"caf\xe9\nzz\n")[:2] == (1, "\nzz\n")


def test_an_object_without_the_field_is_kept_and_reported(augment):
    status, output, error = augment("a.jsonl", '{"id": 1}\n{"text": "I bought it"}\n')
    assert (status, output) == (1, '{"id": 1}\n{"text": "I purchased it"}\n')
    assert 'line 1: no field "text"' in error


def test_each_of_two_fields_has_its_variants_and_edits(augment):
    row = json.dumps({"a": "I bought it", "b": "It is enormous"})
    output = augment("a.jsonl", row, "--field a --field b -n 2 --edits")[1]
    rows = [json.loads(line) for line in output.splitlines()]
    assert {(row["a"], row["b"]) for row in rows} == {
        ("I purchased it", "It is huge"),
        ("I purchased it", "It is immense"),
    }
    assert [edits[0]["start"] for edits in rows[0]["edits"].values()] == [2, 6]


def test_gzip_in_and_out_and_excels_mark(augment, tmp_path):
    content = gzip.compress("\ufeffid;text\r\né;I bought it".encode())
    assert augment("a.CSV.gz", content, "-o b.csv.gz") == (0, "", "")
    written = gzip.decompress((tmp_path / "b.csv.gz").read_bytes())
    assert written.decode() == "\ufeffid;text\r\né;I purchased it\r\n"


def test_workers_read_a_table_as_one_process_does(augment):
    content = "text\tl\n" + FILLER + '"I bought\nit"\tmoney\nbad\n'
    assert augment("a.tsv", content, "--jobs 2") == augment("a.tsv", content)


@pytest.mark.parametrize(("name", "content"), [("a.jsonl", "{]\n\n"), ("a.csv", "text,l\na,b,c\n")])
def test_a_wholly_bad_input_leaves_the_old_file(augment, tmp_path, name, content):
    (tmp_path / "out").write_text("old")
    assert "out was not written" in augment(name, content, "-o out")[2]
    assert (tmp_path / "out").read_text() == "old"


@pytest.mark.parametrize("words", [["augment"], ["batch"], ["synonyms", "bank"]])
def test_the_output_never_overwrites_the_bundle(cli, tiny_path, tmp_path, words):
    bundle = Path(shutil.copy(tiny_path, tmp_path))
    assert "overwrite the bundle" in cli.error(*words, "--bundle", bundle, "-o", bundle)
    assert bundle.read_bytes() == tiny_path.read_bytes()


@posix
@pytest.mark.parametrize("device", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_behind_standard_output_is_added_to(command, tmp_path, device):
    (tmp_path / "log").write_text("old\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run([*command, "-o", device], input=b"I bought it\n", stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "old\nI purchased it\n"


def started(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(command, bufsize=0, **pipes)


def waited_for(found):
    for _ in range(1200):
        if result := found():
            return result
        time.sleep(0.05)
    pytest.fail("it did not happen in a minute")


@posix
@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ([], ["Oh,I bought it\n"]),
        ([], ['{"text": "I bought it"}\n']),
        (["--format=csv"], ["id,text\n", '1,"I bought it, so"\n']),
    ],
)
def test_a_program_can_ask_and_wait(command, options, lines):
    with started([*command, *options]) as process:
        process.stdin.write("".join(lines).encode())
        assert select.select([process.stdout], [], [], 60)[0]
        answers = [process.stdout.readline() for _ in lines]
        assert b"purchased" in answers[-1]


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_sigterm_leaves_nothing_behind(command, tmp_path, jobs):
    with started([*command, "--jobs", jobs, "-o", tmp_path / "out"]) as process:
        process.stdin.write(b"I bought it\n" * 300)
        waited_for(lambda: list(tmp_path.iterdir()))
        process.terminate()
        assert (process.wait(60), process.stderr.read()) == (143, b"")
    assert not list(tmp_path.iterdir())


def descendants(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [found for child in children for found in descendants(child) or [int(child)]]


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="it needs Linux")
def test_a_killed_worker_is_one_line(command, tmp_path):
    with started([*command, "--jobs", "2", "-o", tmp_path / "out"]) as process:
        process.stdin.write(b"I bought it\n" * 300)
        os.kill(waited_for(lambda: descendants(process.pid)[1:])[-1], signal.SIGKILL)
        error = process.communicate(b"I bought it\n" * 5000, 60)[1].decode()
    assert re.fullmatch("Error: a worker process was killed.*\n", error)
    assert not list(tmp_path.iterdir())
