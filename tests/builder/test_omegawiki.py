import gzip
import os
import shutil
import subprocess
import tempfile
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fixtures
from inlieu.bundle.schema import Relation
from inlieu.errors import DataError
from inlieu_builder.records import Lemma, Sense, WordList
from inlieu_builder.sources import SOURCES, mysqldump

EN, FR, GONE = 85, 86, "removed"
TYPES = {"spelling": "varbinary(255)", "text_text": "blob", "text": "text", "text_flags": "blob"}
AWKWARD = "A firm's \"vault\" \\ safe),(1,'x');\r\nthat lends money\t€ 銀行."
EVERY_BYTE = bytes(range(256))

# A table's columns and rows. Every table but uw_text gets the two transaction columns too.
TABLES = {
    "uw_expression": ("expression_id spelling language_id", [
        (1, "bank", EN), (2, "crédit house", EN), (3, "money box", EN), (4, "banque", FR),
        (5, "bnak", EN, GONE), (6, "firm", EN), (7, "buy", EN), (8, "sell", EN), (9, "o'er", EN),
        (10, "vend", EN), (11, "sale", EN), (12, "part of speech", EN), (13, "noun", FR),
        (14, "verbe", FR), (15, "verb", EN), (16, "example sentence", EN), (17, "preposition", EN),
    ]),
    "uw_defined_meaning": ("defined_meaning_id expression_id meaning_text_tcid", [
        (101, 6, 302), (100, 4, 301), (102, 7, 303), (103, 8, 304), (104, 9, 0), (105, 4, 0),
        (106, 1, 301, GONE), (110, 12, 0), (111, 13, 0), (112, 14, 0), (113, 16, 0), (114, 17, 0),
    ]),
    "uw_syntrans": ("syntrans_sid defined_meaning_id expression_id identical_meaning", [
        (201, 100, 2, 1), (200, 100, 1, 1), (202, 100, 3, 0), (203, 100, 4, 1), (204, 100, 5, 1),
        (205, 100, 6, 1, GONE), (206, 101, 6, 1), (207, 102, 7, 1), (208, 103, 8, 1),
        (209, 103, 10, 1), (210, 103, 11, 1), (211, 104, 9, 1), (212, 105, 3, 0), (213, 105, 4, 1),
        (214, 106, 1, 1), (215, 112, 15, 1),
    ]),
    "uw_translated_content": ("translated_content_id language_id text_id", [
        (301, EN, 1), (301, FR, 2), (301, EN, 3, GONE), (302, EN, 4), (303, FR, 2), (304, EN, 5),
        (305, EN, 6),
    ]),
    "uw_text": ("text_id text_text text_flags", [
        (1, AWKWARD, "utf-8"), (2, "Une banque.", ""), (3, "Vandalism.", ""), (4, "A business.", ""),
        (5, "To give for money.", ""), (6, "The bank's shut.", ""), (7, EVERY_BYTE, ""), (8, "", None),
    ]),
    "uw_class_attributes": ("object_id class_mid level_mid attribute_mid attribute_type", [
        (400, 0, 0, 110, 0), (401, 0, 0, 101, 0), (402, 0, 0, 110, 0, GONE),
    ]),
    "uw_option_attribute_options": ("option_id attribute_id option_mid language_id", [
        (500, 400, 111, EN), (501, 400, 112, EN), (502, 400, 114, EN), (503, 401, 112, EN),
        (504, 402, 112, EN), (505, 400, 112, EN, GONE),
    ]),
    "uw_option_attribute_values": ("value_id object_id option_id", [
        (600, 200, 500), (601, 207, 501), (602, 208, 501), (603, 209, 501), (604, 210, 500),
        (605, 211, 502), (606, 206, 503), (607, 206, 504), (608, 206, 505), (609, 206, 501, GONE),
    ]),
    "uw_translated_content_attribute_values": ("value_id object_id attribute_mid value_tcid", [
        (700, 200, 113, 305), (701, 200, 101, 302), (702, 200, 113, 304, GONE), (703, 200, 113, 303),
    ]),
    "uw_text_attribute_values": ("value_id object_id attribute_mid text", [
        (800, 201, 113, "A “crédit house” lent it."), (801, 203, 113, "La banque."),
        (802, 200, 113, "Spam.", GONE), (803, 200, 113, None),
    ]),
    "uw_meaning_relations": ("relation_id meaning1_mid meaning2_mid relationtype_mid", [
        (900, 100, 101, 4), (901, 101, 100, 5), (902, 102, 103, 7574), (903, 100, 102, 6),
        (904, 100, 103, 6, GONE), (905, 100, 106, 4), (906, 100, 105, 5), (907, 100, 103, 99),
    ]),
}  # fmt: skip

RECORDS = [
    Sense(
        "omegawiki:100", "n", (Lemma("bank"), Lemma("crédit house")), " ".join(AWKWARD.split()),
        ("The bank's shut.", "A “crédit house” lent it."), (Lemma("money box"),),
        relations=((Relation.HYPERNYM, "omegawiki:101"), (Relation.ALSO, "omegawiki:102")),
    ),
    Sense("omegawiki:101", "", (Lemma("firm"),), "A business.",
          relations=((Relation.HYPONYM, "omegawiki:100"),)),
    Sense("omegawiki:102", "v", (Lemma("buy"),), "",
          relations=((Relation.ALSO, "omegawiki:100"), (Relation.ANTONYM, "omegawiki:103"))),
    WordList("buy", "v", "antonym", ("sell", "vend")),
    Sense("omegawiki:103", "v", (Lemma("sell"), Lemma("vend")), "To give for money.",
          relations=((Relation.ANTONYM, "omegawiki:102"),)),
    WordList("sell", "v", "antonym", ("buy",)),
    WordList("vend", "v", "antonym", ("buy",)),
    Sense("omegawiki:112", "", (Lemma("verb"),), ""),
]  # fmt: skip


def literal(value):
    if isinstance(value, str):
        value = value.encode()
    if isinstance(value, bytes):
        return f"0x{value.hex()}" if value else "''"
    return "NULL" if value is None else str(value)


def script():
    """SQL that makes the tables, laid out as a dump is."""
    lines = []
    for table, (columns, rows) in TABLES.items():
        names = columns.split()
        if table != "uw_text":
            names += ["add_transaction_id", "remove_transaction_id"]
            rows = [(*row[:-1], 1, 2) if row[-1] == GONE else (*row, 1, None) for row in rows]
        lines.append(f"CREATE TABLE `{table}` (")
        lines += [f"  `{name}` {TYPES.get(name, 'int(11)')}," for name in names]
        lines += [f"  KEY `first` (`{names[0]}`)", ") DEFAULT CHARSET=utf8mb4;"]
        values = ",".join(f"({','.join(map(literal, row))})" for row in rows)
        lines.append(f"INSERT INTO `{table}` VALUES {values};")
    return "\n".join([*lines, ""]).encode()


SCRIPT = script()


def read(folder, dump):
    path = folder / "omegawiki.sql"
    path.write_bytes(dump)
    return list(SOURCES["omegawiki"].read(path))


@pytest.fixture(scope="session")
def mariadb_dump():
    """Runs the real program on the tables, which a private server holds."""
    server = shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not server:
        pytest.skip("mariadbd is not installed")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        socket = f"--socket={folder}/socket"
        os.mkdir(f"{folder}/data")

        def run(program, *args, **how):
            command = [program, "--no-defaults", socket, *args]
            return subprocess.run(command, stdout=subprocess.PIPE, check=True, **how).stdout

        options = [f"--datadir={folder}/data", "--skip-networking", "--skip-grant-tables"]
        options += ["--skip-innodb", "--default-storage-engine=MyISAM"]
        options += ["--user=root"] * (os.geteuid() == 0)
        with subprocess.Popen([server, "--no-defaults", socket, *options]) as process:
            try:
                for _ in range(600):
                    if os.path.exists(f"{folder}/socket") or process.poll() is not None:
                        break
                    time.sleep(0.05)
                run("mariadb", input=b"CREATE DATABASE omega; USE omega;\n" + SCRIPT)
                yield lambda *options: run("mariadb-dump", *options, "omega")
            finally:
                process.terminate()


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--hex-blob",
        "--skip-extended-insert",
        "--complete-insert --no-create-info",
        "--compact --skip-quote-names --insert-ignore",
        "--compatible=ansi --default-character-set=utf8 --replace",  # Latin-1 unless told
    ],
)
def test_what_mariadb_dump_writes(mariadb_dump, tmp_path, options):
    assert read(tmp_path, mariadb_dump(*options.split())) == RECORDS
    wanted = {"uw_text": {"text_flags": mysqldump.blob, "text_text": mysqldump.blob}}
    rows = [row for _, row in mysqldump.rows(tmp_path / "omegawiki.sql", wanted)]
    assert rows[0] == (b"utf-8", AWKWARD.encode())
    assert rows[-2:] == [(b"", EVERY_BYTE), (None, b"")]


def test_a_real_dump_cut_anywhere_is_refused(mariadb_dump, tmp_path):
    dump = mariadb_dump()
    ends = range(dump.index(b"CREATE"), dump.index(b"-- Dump completed"), 97)
    for end in [*ends, dump.rindex(b"UNLOCK TABLES")]:
        last = len(dump[:end].removesuffix(b"\n").split(b"\n"))
        with pytest.raises(DataError, match=rf"omegawiki\.sql, line {last}: "):
            read(tmp_path, dump[:end])


def test_rows_on_one_line_and_the_older_table_name(tmp_path):
    assert read(tmp_path, SCRIPT) == RECORDS
    assert read(tmp_path, SCRIPT.replace(b"\n", b"\r\n")) == RECORDS
    assert read(tmp_path, SCRIPT.replace(b"`uw_expression`", b"`uw_expression_ns`")) == RECORDS


def test_mysql_literals_and_a_column_list_in_another_order(tmp_path):
    path = tmp_path / "t.sql"
    path.write_bytes(
        rb"INSERT INTO `t` (`word`, `x`, `id`) VALUES (_binary 'it\'s\\n\n',-1.5e3,1),"
        rb"('it''s',b'1','2'),('NULL',NULL,-3),(NULL,'',4);"
    )
    wanted = {"t": {"id": mysqldump.integer, "word": mysqldump.blob}}
    rows = [row for _, row in mysqldump.rows(path, wanted)]
    assert rows == [(1, b"it's\\n\n"), (2, b"it's"), (-3, b"NULL"), (4, None)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"`spelling`", b"`word`", "table uw_expression has no column spelling"),
        (b"`uw_syntrans`", b"`syntrans`", r"no table uw_syntrans \(syntrans_sid, "),
        (b"(1,0x62616e6b,85", b"(1,0x62616e6b,'en'", "line 9: .*uw_expression.language_id holds"),
        (b"(1,0x62616e6b,85", b"(1,85", "line 9: .*a row of uw_expression's 5 columns"),
        (b"INSERT INTO `uw_expression` VALUES ", b"", "line 9: .*outside any INSERT"),
        (SCRIPT, b"<html>Not found</html>", "no table uw_expression"),
    ],
    ids=["column", "table", "type", "width", "stray row", "not SQL"],
)
def test_errors_say_where(tmp_path, old, new, message):
    with pytest.raises(DataError, match=rf"omegawiki\.sql.*{message}"):
        read(tmp_path, SCRIPT.replace(old, new))


PIECES = st.sampled_from([b"NULL", b"'", b"\\", b"\n", b";", b"),(", b"`", b"0x", b"7", b"''"])
EDITS = st.tuples(st.integers(0, len(SCRIPT)), st.integers(0, 9), PIECES | st.binary(max_size=3))


@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_a_damaged_dump_gives_records_or_a_data_error(tmp_path_factory, edits):
    dump = bytearray(SCRIPT)
    for at, length, new in edits:
        dump[at : at + length] = new
    try:
        records = read(tmp_path_factory.getbasetemp(), dump)
    except DataError as error:
        assert "omegawiki.sql" in str(error) and "\n" not in str(error)
    else:
        assert all(record.lemmas for record in records if isinstance(record, Sense))


def test_the_command_builds_from_it(bare, tmp_path):
    folder, recipe, out = tmp_path / "sources", tmp_path / "recipe.toml", tmp_path / "out.inlieu"
    fixtures.write_wordnet(folder / "wordnet")
    (folder / "omegawiki").mkdir()
    (folder / "omegawiki" / "omegawiki-lexical.sql.gz").write_bytes(gzip.compress(SCRIPT))
    recipe.write_text('sources = ["wordnet", "omegawiki"]')
    bare("build", "--sources", folder, "--recipe", recipe, "-o", out)
    assert "vend" in bare("synonyms", "sell", "--unsafe", "--bundle", out)
    assert "To give for money." in bare("senses", "sell", "--explain", "--bundle", out)
