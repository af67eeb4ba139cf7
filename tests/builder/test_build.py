import shutil
import subprocess
import sys
import time

import pytest

import inlieu


@pytest.fixture
def folder(sources, tmp_path):
    return shutil.copytree(sources, tmp_path / "sources")


def test_the_same_inputs_give_the_same_bytes(bare, folder, tiny_path, tmp_path):
    bare(
        "build",
        "--sources",
        folder,
        "-o",
        tmp_path / "again.inlieu",
        PYTHONHASHSEED=7,
        INLIEU_CACHE=tmp_path / "cache",
    )
    assert (tmp_path / "again.inlieu").read_bytes() == tiny_path.read_bytes()


def test_a_default_build_is_found_and_lists_what_is_absent(bare, folder, tmp_path):
    shutil.rmtree(folder / "catvar")
    table = bare("build", "--sources", folder, INLIEU_HOME=tmp_path / "home")
    assert "catvar\tabsent; `inlieu fetch catvar` gets it" in table
    assert "wordnet\t27 senses" in table
    assert "shore" in bare("senses", "bank", INLIEU_HOME=tmp_path / "home")


def test_a_build_leaves_an_installed_bundle_alone(bare, folder, tiny_path, tmp_path):
    home = {"INLIEU_HOME": tmp_path / "home"}
    bare("install", tiny_path, **home)
    shutil.rmtree(folder / "wiktionary")
    assert "will still use" in bare.run("build", "--sources", folder, **home).stderr
    assert "wiktionary" in bare("info", **home)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (
            "catvar/catvar21.signed",
            b"a_N%1\nnonsense\n",
            "catvar21.signed, line 2: not a CatVar cluster",
        ),
        (
            "wiktionary/more.jsonl",
            b'{"lang_code": "de"}\n\n{"word',
            "more.jsonl, line 3: not a wiktextract",
        ),
        ("wiktionary/words.jsonl.gz", b"\x1f\x8b\x08\0\0", "words.jsonl.gz cannot be read"),
        ("wordnet/data.verb", b"00001 x\n", "data.verb, line 1: not WordNet data"),
    ],
)
def test_a_malformed_dump_fails_and_the_old_bundle_stays(
    bare, folder, tmp_path, file, content, message
):
    (folder / file).write_bytes(content)
    (tmp_path / "out").write_bytes(b"old")
    assert message in bare.error("build", "--sources", folder, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == b"old"
    assert {path.name for path in tmp_path.iterdir()} == {"sources", "out"}


def test_a_killed_build_leaves_the_old_bundle_whole(sources, tiny_path, tmp_path):
    output = shutil.copy(tiny_path, tmp_path / "en.inlieu")
    command = [sys.executable, "-m", "inlieu", "build", "--sources", sources, "-o", output]
    with subprocess.Popen(command) as build:
        while not list(tmp_path.glob("*.part")):
            assert build.poll() is None
            time.sleep(0.005)
        build.kill()
    inlieu.load(output).bundle.verify()


def test_recipes_are_checked(bare, tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text('sources = ["wordnet", "babelnet"]')
    assert "-o FILE" in bare.error("build", "--recipe", recipe)
    assert "from among wordnet" in bare.error("build", "--recipe", recipe, "-o", tmp_path / "x")
    recipe.write_text('sauces = ["wordnet"]')
    assert "sauces" in bare.error("build", "--recipe", recipe, "-o", tmp_path / "x")
