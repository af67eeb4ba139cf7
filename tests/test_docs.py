"""The examples in the docs run as they are written."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ALL_PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in ALL_PAGES if ">>>" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_examples(page, english_path, monkeypatch):
    monkeypatch.setenv("INLIEU_BUNDLE", str(english_path))
    failed, tried = doctest.testfile(
        str(page), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert tried
    assert not failed


SESSIONS = [
    (command, output)
    for page in ALL_PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for command, output in re.findall(r"^\$ inlieu (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize(("command", "output"), SESSIONS)
def test_command_examples(english_cli, command, output):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    printed = english_cli(*shlex.split(command))
    assert doctest.OutputChecker().check_output(output, printed, flags), printed
