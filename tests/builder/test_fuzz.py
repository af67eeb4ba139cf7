"""Whatever is done to a file, our own readers give records or a DataError."""

import gzip
import io
import json
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fixtures
from inlieu import DataError
from inlieu.archives import MAX_BYTES
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.ls07 import read_ls07
from inlieu.evaluation.semcor import read_semcor
from inlieu.evaluation.swords import read_swords
from inlieu.evaluation.wsd import read_wsd
from inlieu_builder.sources import SOURCES
from inlieu_builder.sources.streams import MAX_LINE

marks = st.sampled_from([b'"', b",", b"\n", b"\r", b";", b"\0", b"\xff", b"<", b"#", b" ", b""])
edits = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 9), marks | st.binary(max_size=3)), max_size=5
)

LS07 = b'<lexelt item="a.n"><instance id="1"><context>x <head>a</head> y</context></instance>'
WSD = b'<corpus><text><sentence><instance id="t" lemma="a" pos="NOUN">a</instance></sentence></text></corpus>'
SWORDS = {
    "contexts": {"c": {"context": "a b"}},
    "targets": {"t": {"context_id": "c", "target": "a", "offset": 0, "pos": "NOUN"}},
    "substitutes": {"s": {"target_id": "t", "substitute": "b"}},
    "substitute_labels": {"s": ["TRUE"]},
}


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


SEMCOR = zipped("brown1/tagfiles/br-a01", "<s snum=1><wf pos=NN lemma=a lexsn=1:00:00::>a</wf></s>")
CASES = {
    "semcor.zip": (SEMCOR, read_semcor),
    "swords.json": (json.dumps(SWORDS).encode(), lambda path: read_swords(path)[1]),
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


def test_an_archive_bomb_is_refused_by_the_size_that_it_declares(tmp_path):
    member = tarfile.TarInfo("dict/data.noun")
    member.size = MAX_BYTES + 1
    (tmp_path / "wordnet.tgz").write_bytes(gzip.compress(member.tobuf() + bytes(9999)))
    with pytest.raises(DataError, match="unpacks to over 512 MB"):
        list(SOURCES["wordnet"].read(tmp_path / "wordnet.tgz"))
