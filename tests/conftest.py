import json
import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import settings

import fixtures
import inlieu

ARTIFACTS = Path(__file__).parents[1] / "artifacts"
REAL_SOURCES = os.environ.get("INLIEU_SOURCES")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _no_per_user_folder(tmp_path_factory):
    os.environ["INLIEU_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ.setdefault("INLIEU_CACHE", str(ARTIFACTS / "cache"))
    os.environ.pop("INLIEU_BUNDLE", None)


class Command:
    """The real command, in a process of its own."""

    def __init__(self, bundle=None):
        self.env = {"INLIEU_BUNDLE": str(bundle)} if bundle else {}

    def run(self, *args, input="", **env):
        return subprocess.run(
            [sys.executable, "-m", "inlieu", *map(str, args)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | self.env | {name: str(value) for name, value in env.items()},
        )

    def __call__(self, *args, **how):
        done = self.run(*args, **how)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *args, **how):
        return json.loads(self(*args, "--json", **how))

    def error(self, *args, **how):
        """The one line with which it fails."""
        done = self.run(*args, **how)
        assert done.returncode != 0
        assert done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1, done.stderr
        return done.stderr


@pytest.fixture(scope="session")
def bare():
    """The command, with no bundle named."""
    return Command()


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    return fixtures.write_sources(tmp_path_factory.mktemp("sources"))


@pytest.fixture(scope="session")
def tiny_path(bare, sources, tmp_path_factory):
    path = tmp_path_factory.mktemp("bundle") / "tiny.inlieu"
    bare("build", "--sources", sources, "-o", path)
    return path


@pytest.fixture(scope="session")
def tiny(tiny_path):
    return inlieu.load(tiny_path)


@pytest.fixture(scope="session")
def cli(tiny_path):
    return Command(tiny_path)


@pytest.fixture(scope="session")
def english_path():
    """The whole default bundle, which `make test` builds if it is not there."""
    return ARTIFACTS / "en.inlieu"


@pytest.fixture(scope="session")
def english(english_path):
    return inlieu.load(english_path)


@pytest.fixture(scope="session")
def english_cli(english_path):
    return Command(english_path)


@pytest.fixture(scope="session")
def real():
    """Finds a published data set in the source folder, or skips the test."""

    def find(name):
        if not (REAL_SOURCES and Path(REAL_SOURCES, name).exists()):
            pytest.skip(f"the source folder has no {name}")
        return Path(REAL_SOURCES, name)

    return find


@pytest.fixture(scope="session")
def samples():
    """Real excerpts of dumps, which are not ours to commit, in the folder that INLIEU_SAMPLES names."""
    if not os.environ.get("INLIEU_SAMPLES"):
        pytest.skip("INLIEU_SAMPLES is not set")
    return Path(os.environ["INLIEU_SAMPLES"])


@pytest.fixture(scope="session")
def serve():
    """Starts `inlieu serve` on a free loopback port, and gives its address."""
    with ExitStack() as stack:

        def start(*options):
            command = [sys.executable, "-m", "inlieu", "serve", "--port", "0", *options]
            env = {name: value for name, value in os.environ.items() if name != "INLIEU_SOURCES"}
            server = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env)
            )
            stack.callback(server.terminate)
            return re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]

        yield start


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/broken/"):
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
            self.wfile.write(b"half")
        else:
            super().do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture
def publisher(tmp_path):
    """A folder, and the loopback address that serves it. Under /broken/ downloads break off."""
    folder = tmp_path / "published"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
