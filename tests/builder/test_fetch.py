"""Every download here goes to a server on loopback."""

import shutil
import zipfile

from inlieu_builder.fetch import DOWNLOADS, Download, fetch
from inlieu_builder.sources import SOURCES


def test_sizes_come_first_and_nothing_is_fetched_twice(bare, sources, publisher, tmp_path):
    folder, address = publisher
    shutil.copytree(sources / "catvar", folder / "catvar")
    command = "fetch", "catvar", "--sources", tmp_path / "s", "--mirror", address
    assert "about 1 MB" in bare(*command)
    assert (tmp_path / "s/catvar/catvar21.signed").read_bytes() == (
        folder / "catvar/catvar21.signed"
    ).read_bytes()
    assert "has them all" in bare(*command)


def test_what_is_cut_off_missing_or_changed_is_not_kept(bare, sources, publisher, tmp_path):
    folder, address = publisher
    shutil.copytree(sources / "coinco", folder / "coinco")
    into = "--sources", tmp_path / "s", "--mirror"
    assert "broke off" in bare.error("fetch", "catvar", *into, f"{address}/broken")
    assert "404" in bare.error("fetch", "catvar", *into, address)
    assert bare.run("fetch", "coinco", *into, address).stderr.count("SHA-256") == 3
    assert not [path for path in (tmp_path / "s").rglob("*") if path.is_file()]


def test_no_archive_path_leaves_the_folder(publisher, tmp_path):
    folder, address = publisher
    with zipfile.ZipFile(folder / "set.zip", "w") as archive:
        archive.writestr("../../gold.txt", "wanted")
        archive.writestr("other.bin", "unwanted")
    fetch("set", Download(f"{address}/set.zip", 1, unpack=("*.txt",)), tmp_path / "a/b")
    assert [p for p in (tmp_path / "a").rglob("*") if p.is_file()] == [
        tmp_path / "a/b/set/gold.txt"
    ]


def test_each_source_can_be_fetched_under_a_name_that_its_reader_finds(tmp_path):
    for name, source in SOURCES.items():
        for file in DOWNLOADS.get(name, []):
            (tmp_path / name).mkdir(exist_ok=True)
            (tmp_path / name / file.name).touch()
            assert tmp_path / name / file.name in source.files(tmp_path / name)
    assert set(SOURCES) - set(DOWNLOADS) == {
        "glossary",
        "redirects",
    }  # which are in Wikipedia's dump
