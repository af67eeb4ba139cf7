"""Whatever is done to a file, our own readers give records or a DataError."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fixtures
from inlieu import DataError
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.ls07 import read_ls07
from inlieu.evaluation.wsd import read_wsd
from inlieu_builder.sources import SOURCES
from inlieu_builder.sources.streams import MAX_LINE

marks = st.sampled_from([b'"', b",", b"\n", b"\r", b";", b"\0", b"\xff", b"<", b"#", b" ", b""])
edits = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 9), marks | st.binary(max_size=3)), max_size=5
)

LS07 = b'<lexelt item="a.n"><instance id="1"><context>x <head>a</head> y</context></instance>'
WSD = b'<corpus><text><sentence><instance id="t" lemma="a" pos="NOUN">a</instance></sentence></text></corpus>'
CASES = {
    "catvar21.signed": (fixtures.CATVAR.encode(), SOURCES["catvar"].read),
    "terms.csv": (
        b'term,pos,definition,synonyms\nbank,n,a row,"tier, rank"\n',
        SOURCES["glossary"].read,
    ),
    "gold.trial": (b"a.n 1 :: b 2;c d 1;\n", lambda path: read_ls07(path.parent)[1]),
    "lexsub_trial.xml": (LS07, lambda path: read_ls07(path)[1]),
    "set.gold.key.txt": (b"t a%1:00:00::\n", lambda path: read_wsd(path.with_name("set.data.xml"))),
    "set.data.xml": (WSD, read_wsd),
    "coinco.xml": (None, lambda path: read_coinco(path).items),
}


@pytest.mark.parametrize("name", CASES)
def test_a_damaged_file(sources, tmp_path, name):
    coinco = gzip.decompress((sources / "coinco" / "coinco.xml.gz").read_bytes())
    for other, (content, _) in CASES.items():
        if other.startswith("set.") == name.startswith("set."):  # LS07 reads any file named gold
            (tmp_path / other).write_bytes(content or coinco)
    path, read = tmp_path / name, CASES[name][1]
    whole = path.read_bytes()
    assert list(read(path))

    @given(edits)
    def check(changes):
        data = bytearray(whole)
        for place, length, inserted in changes:
            data[place % len(whole) : place % len(whole) + length] = inserted
        path.write_bytes(data)
        with suppress(DataError):
            list(read(path))

    check()


def test_a_compression_bomb_is_refused(tmp_path):
    (tmp_path / "catvar.gz").write_bytes(
        gzip.compress(b"a" * (1 << 20)) * (2 + MAX_LINE // (1 << 20))
    )
    with pytest.raises(DataError, match="line 1: longer than"):
        list(SOURCES["catvar"].read(tmp_path / "catvar.gz"))
