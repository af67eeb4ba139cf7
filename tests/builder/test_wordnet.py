import shutil
from pathlib import Path

import pytest

import fixtures
from inlieu.bundle.schema import Label, Relation
from inlieu_builder.records import Inflection, Lemma, Sense, WordList
from inlieu_builder.sources import SOURCES

read = SOURCES["wordnet"].read


@pytest.fixture(scope="module")
def records(sources):
    return list(read(sources / "wordnet"))


def test_a_synset(records):
    assert records[0] == Sense(
        "wordnet:bank%1:00:00::",
        "n",
        (Lemma("bank", 0, "bank%1:00:00::", 1, 20), Lemma("lender", 0, "lender%1:00:00::", 1, 2)),
        "a firm that takes deposits and lends money",
        ("she cashed a cheque at the bank",),
        relations=((Relation.HYPERNYM, "wordnet:firm%1:00:00::"),),
    )


def test_satellites_labels_antonyms_and_exceptions(records):
    senses = {record.id: record for record in records if isinstance(record, Sense)}
    huge = senses["wordnet:enormous%5:00:00:big:00"]
    assert (huge.pos, huge.lemmas[1].word) == ("a", "huge")
    assert senses["wordnet:child%1:00:01::"].labels == Label.OFFENSIVE
    assert WordList("buy", "v", "antonym", ("sell",)) in records
    assert Inflection("child", "n", "children") in records


@pytest.mark.parametrize("how", [{"newline": "\r\n"}, {"sense_index": False}])
def test_repackagings_read_the_same(records, tmp_path, how):
    assert list(read(fixtures.write_wordnet(tmp_path / "dict", **how))) == records


@pytest.mark.parametrize("kind", ["zip", "gztar", "bztar"])
def test_archives_read_the_same(records, sources, tmp_path, kind):
    archive = shutil.make_archive(str(tmp_path / "wn"), kind, sources, "wordnet")
    assert list(read(Path(archive))) == records
