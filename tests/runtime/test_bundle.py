import hashlib
import os
import pickle
import shutil
import struct
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inlieu
from inlieu.bundle.container import Bundle, serialise
from inlieu.bundle.tables import CompressedRecords, Index, Records
from inlieu.files import replacing

values = st.none() | st.text() | st.tuples(st.integers(0, 2**32), st.binary())


@given(st.dictionaries(st.text(), st.binary(max_size=200)))
def test_sections_come_back_as_written(sections):
    bundle = Bundle(b"".join(serialise({}, sections)))
    bundle.verify()
    assert {name: bytes(bundle[name]) for name in sections} == sections


@given(st.lists(values, max_size=80), st.sampled_from([Records, CompressedRecords]))
def test_records_come_back_as_written(records, table):
    read = table(memoryview(table.pack(records)))
    assert [read[number] for number in range(len(records))] == records


@given(st.lists(st.text(st.characters(codec="utf-8", min_codepoint=1)), unique=True))
def test_an_index_goes_both_ways(strings):
    index = Index(Bundle(b"".join(serialise({}, Index.pack("x", strings)))), "x")
    assert [index.string(index.number(string)) for string in strings] == strings
    assert [index.number(string) for string in strings] == list(range(len(strings)))


def test_verify_catches_a_change_to_any_byte():
    data = b"".join(serialise({"a": 1}, {"one": b"abc", "two": b"x" * 64, "none": b""}))
    for place in range(len(data)):
        with pytest.raises(inlieu.BundleError):
            Bundle(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]).verify()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "is cut off; build it again"),
        (lambda data: data[:30], "is cut off; build it again"),
        (lambda data: data[: len(data) // 2], "is cut off; build it again"),
        (lambda data: b"PK\3\4" + data, "is not an inlieu bundle"),
        (lambda data: data[:8] + struct.pack("<I", 99) + data[12:], "format 99.*upgrade inlieu"),
    ],
)
def test_a_bad_bundle_gets_one_line(cli, tiny_path, tmp_path, spoil, message):
    path = tmp_path / "bad.inlieu"
    path.write_bytes(spoil(tiny_path.read_bytes()))
    with pytest.raises(inlieu.BundleError, match=message):
        inlieu.load(path)
    assert str(path) in cli.error("senses", "bank", "--bundle", path)


def test_a_missing_bundle_gets_one_line(bare, tmp_path):
    assert "no bundle found" in bare.error("senses", "bank")
    assert "No such file" in bare.error("senses", "bank", "--bundle", tmp_path / "none")


def test_info_names_sources_and_counts(cli):
    sources = {source["name"]: source for source in cli.json("info")["sources"]}
    assert sources["catvar"]["counts"] == {"clusters": 3}
    assert sources["wiktionary"]["licence"] == "CC-BY-SA-4.0"
    assert "is whole" in cli("verify")


def test_an_installed_bundle_is_found_and_only_a_whole_one_replaces_it(
    bare, tiny_path, publisher, tmp_path
):
    folder, address = publisher
    home = {"INLIEU_HOME": tmp_path / "home"}
    data = tiny_path.read_bytes()
    shutil.copy(tiny_path, folder / "good.inlieu")
    (folder / "bad.inlieu").write_bytes(data[:-99] + bytes([data[-99] ^ 1]) + data[-98:])

    bare("install", f"{address}/good.inlieu", "--sha256", hashlib.sha256(data).hexdigest(), **home)
    assert "damaged" in bare.error("install", folder / "bad.inlieu", **home)
    assert "damaged" in bare.error("install", f"{address}/bad.inlieu", **home)
    assert "broke off" in bare.error("install", f"{address}/broken/x", **home)
    assert "SHA-256" in bare.error("install", tiny_path, "--sha256", "00", **home)

    assert "shore" in bare("senses", "bank", **home)
    assert [path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()] == [
        data
    ]


def test_install_says_when_a_wheel_still_answers(cli, bare, tiny_path, tmp_path):
    home = {"INLIEU_HOME": tmp_path / "home"}
    assert not bare.run("install", tiny_path, **home).stderr
    shutil.unpack_archive(cli("pack", "-o", tmp_path).strip(), tmp_path / "site", "zip")
    path = os.pathsep.join([str(tmp_path / "site"), *sys.path])
    note = bare.run("install", tiny_path, PYTHONPATH=path, **home).stderr
    assert f"still use {tmp_path / 'site'}" in note
    assert "pip uninstall" in note
    assert "unset INLIEU_BUNDLE" in cli.run("install", tiny_path, **home).stderr


def test_a_pickled_lexicon_never_answers_from_another_bundle(tiny, tiny_path, tmp_path):
    path = Path(shutil.copy(tiny_path, tmp_path))
    pickled = pickle.dumps(inlieu.load(path))
    assert pickle.loads(pickled).senses("bank") == tiny.senses("bank")
    sections = {name: bytes(tiny.bundle[name]) for name in tiny.bundle.manifest["sections"]}
    with replacing(path) as file:
        file.writelines(serialise(tiny.bundle.manifest, sections | {"notice": b"another"}))
    assert inlieu.load(path).senses("bank")
    lexicon = pickle.loads(pickled)  # which must not raise, or a pool of workers would hang
    with pytest.raises(inlieu.BundleError, match="no longer the bundle that was loaded"):
        lexicon.senses("bank")
