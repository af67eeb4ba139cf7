"""Wheels, constrained machines, and damage."""

import os
import random
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import inlieu
from inlieu.bundle.container import Bundle

ROOT = Path(__file__).parents[2]
INLIEU = sys.executable, "-m", "inlieu"
posix = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX signals and limits")


def test_the_plain_install_answers_from_a_bundle_wheel(cli, tiny_path, tmp_path):
    wheel = cli("pack", "-o", tmp_path).strip()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "-q", ROOT, wheel], check=True
    )

    def run(*args):
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("INLIEU", "PYTHON", "HOME"))
        }
        return subprocess.run(
            [python, *args], capture_output=True, text=True, cwd=tmp_path, env=env
        )

    assert run("-m", "inlieu", "suggest", "He bought it.", "bought").stdout.startswith("purchased")
    assert str(tmp_path / "env") in run("-m", "inlieu", "info").stdout
    assert "No module named 'nltk'" in run("-c", "import nltk").stderr
    assert "thesaurus" in run("-m", "inlieu", "--help").stdout
    for command, extra in ("build", "build"), ("serve", "serve"):
        assert run("-m", "inlieu", command).stderr.endswith(f'run pip install ".[{extra}]"\n')


def test_queries_write_nothing_and_need_no_home(tiny_path):
    script = """
import os, sys
def forbid(event, args):
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
    if writes or event.startswith(("socket.", "os.mkdir", "tempfile.")):
        os._exit(1)
sys.addaudithook(forbid)
from inlieu.cli import main
main()
"""
    env = {
        "INLIEU_BUNDLE": str(tiny_path),
        "HOME": os.devnull,
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
    }
    assert b"purchased" in subprocess.check_output(
        [sys.executable, "-B", "-c", script, "suggest", "He bought it."], env=env
    )


def test_it_answers_on_a_read_only_file_system_with_no_network(tiny_path):
    """In namespaces of its own, in which every mount is read-only and no interface is up."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rmn", "true"]).returncode:
        pytest.skip("this machine has no user namespaces")
    script = """
    for mount in $(findmnt -rno TARGET); do mount -o remount,bind,ro "$mount" 2>/dev/null; done
    touch "$0.new" 2>&1; exec "$@"
    """
    query = *INLIEU, "suggest", "He bought it.", "bought", "--bundle", tiny_path
    printed = subprocess.check_output(
        ["unshare", "-rmn", "sh", "-c", script, tiny_path, *query],
        env={"PATH": os.environ["PATH"], "HOME": "/nonexistent"},
        text=True,
    )
    refusal, best, *_ = printed.splitlines()
    assert refusal.endswith("Read-only file system")
    assert best.startswith("purchased")


def test_a_bundle_says_what_passing_it_on_requires(cli, bare, sources, tmp_path):
    assert "for wiktionary, wordfreq: share the bundle under the same licence" in cli("info")
    assert "Apache License" in cli("info", "--notice")
    bare("build", "--sources", sources, "--recipe", "permissive", "-o", tmp_path / "free")
    assert len(bare.json("info", tmp_path / "free")["duties"]) == 1
    assert bare("suggest", "He bought it.", "bought", "--bundle", tmp_path / "free").startswith(
        "purchased"
    )


def test_a_small_bundle_answers_as_the_full_one_does(bare, sources, tiny, tmp_path):
    bare("build", "--sources", sources, "--recipe", "small", "-o", tmp_path / "small")
    small = inlieu.load(tmp_path / "small")
    assert small.bundle.size < tiny.bundle.size
    assert small.suggest("He bought it.", "bought")[0].text == "purchased"
    river = small.disambiguate("They fished by the river bank.", "bank", method="lesk")[0]
    assert river.keys == ("bank%1:00:01::",)
    # Words and senses have new numbers, and must still be tied to each other as they were.
    for word in "bank", "buy", "enormous", "child":
        full = {s.lemma: s.sense.id for s in tiny.synonyms(word, k=None)}
        kept = {s.lemma: s.sense.id for s in small.synonyms(word, k=None)}
        assert kept and kept.items() <= full.items()
        assert {s.gloss for s in small.senses(word)} <= {s.gloss for s in tiny.senses(word)}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_damage_to_any_section_is_caught_or_harmless(tiny_path):
    data, draw = tiny_path.read_bytes(), random.Random(0)
    manifest = Bundle(data).manifest
    text = "The children bought an enormous bank by the river."
    for offset, size, _ in manifest["sections"].values():
        for _ in range(8 if size else 0):
            damaged = bytearray(data)
            for place in {draw.randrange(size) for _ in range(1 + min(size // 50, 300))}:
                damaged[len(data) - manifest["size"] + offset + place] ^= draw.randrange(1, 256)
            lexicon = inlieu.Lexicon(Bundle(bytes(damaged)))
            with pytest.raises(inlieu.BundleError):
                lexicon.bundle.verify()
            for method in None, "extended-lesk", "lesk":
                with suppress(inlieu.BundleError):
                    list(lexicon.suggest_all(text, method=method))


@posix
def test_a_closed_pipe_and_ctrl_c_end_quietly(tiny_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell's background jobs ignore SIGINT, and their children would inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    request = b'{"text": "a bank", "target": "bank"}\n'
    for status in 141, 130:
        with subprocess.Popen(
            [*INLIEU, "batch", "--bundle", tiny_path], bufsize=0, **pipes
        ) as process:
            process.stdin.write(request)
            assert process.stdout.readline()
            if status == 141:
                process.stdout.close()
                process.stdin.write(request)
            else:
                process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (status, b"")


@posix
def test_a_full_disk_and_two_builds_at_once_lose_nothing(sources, tiny_path, tmp_path):
    import resource

    command = [*INLIEU, "build", "--sources", sources, "-o", tmp_path / "en.inlieu"]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    full = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)),
    )
    assert (full.returncode, full.stderr) == (1, "Error: File too large\n")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [tiny_path.read_bytes()]
