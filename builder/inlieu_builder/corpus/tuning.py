"""What thesauri add to a build."""

from pathlib import Path

from inlieu.bundle.container import Sections
from inlieu.lexicon import Lexicon
from inlieu_builder.corpus.domain import domain_sections
from inlieu_builder.corpus.syntax import syntax_sections
from inlieu_builder.corpus.thesaurus import read_thesaurus
from inlieu_builder.stages.gather import digest


class Tuning:
    """The files are read at once, so that a bad one does not wait for the build."""

    def __init__(self, domain: Path | None, syntax: Path | None) -> None:
        self._paths = {"domain": domain, "syntax": syntax}
        self._domain = read_thesaurus(domain) if domain else None
        self._syntax = syntax_sections(read_thesaurus(syntax, features=True)) if syntax else {}

    def sections(self, lexicon: Lexicon) -> Sections:
        return self._syntax | (domain_sections(lexicon, self._domain) if self._domain else {})

    def described(self) -> dict[str, dict[str, str]]:
        return {
            use: {"name": path.name, "sha256": digest([path])}
            for use, path in self._paths.items()
            if path
        }
