"""What the readers of MediaWiki dumps share: the stream of pages, and wikitext as plain text."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import mwparserfromhell
from mwparserfromhell import nodes

from inlieu.errors import DataError
from inlieu_builder.sources.markup import element_text, spaced
from inlieu_builder.sources.xml import read_elements

_KIND = "a MediaWiki dump"
_HIDDEN = re.compile(r"<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref\s*>", re.DOTALL | re.I)
_NOT_TEXT = re.compile(r"\s*(?:file|image|category):", re.I)


class Page(NamedTuple):
    title: str
    redirect: str  # the title of the page it leads to, or ""
    text: str


class Template(NamedTuple):
    name: str
    args: list[str]  # the unnamed ones, as plain text
    named: dict[str, str]

    def arg(self, index: int) -> str:
        return self.args[index] if index < len(self.args) else ""


def pages(path: Path) -> Iterator[Page]:
    """The pages of the main namespace. A multi-stream bzip2 file is read like any other."""
    for page in read_elements(path, ["{*}page"], _KIND):
        title, namespace = page.findtext("{*}title"), page.findtext("{*}ns")
        if not (title and namespace):
            raise DataError(
                f"{path}, line {page.sourceline}: not {_KIND} (a page lacks <title> or <ns>)"
            )
        if namespace == "0":
            redirect = page.find("{*}redirect")
            target = "" if redirect is None else redirect.get("title", "")
            yield Page(title, target, page.findtext("{*}revision[last()]/{*}text", ""))


def visible(wikitext: str) -> str:
    """Without comments and footnotes, which may span lines and hold unbalanced markup."""
    return _HIDDEN.sub("", wikitext)


def plain(wikitext: str, expand: Callable[[Template], str]) -> str:
    """The text that a reader sees. Templates are programs, so `expand` says what each one shows."""

    def text(code: Any) -> str:
        return "".join(map(show, code.nodes))

    def show(node: Any) -> str:
        match node:
            case nodes.Text():
                return node.value
            case nodes.HTMLEntity():
                return node.normalize()
            case nodes.Wikilink() if not _NOT_TEXT.match(str(node.title)):
                return text(node.text) if node.text else text(node.title).partition("#")[0]
            case nodes.ExternalLink() if node.title:
                return text(node.title)
            case nodes.Tag() if node.tag not in ("table", "gallery", "imagemap"):
                return element_text(str(node.tag), text(node.contents))
            case nodes.Template():
                given = {str(p.name).strip(): text(p.value).strip() for p in node.params}
                args = [given.pop(name) for name in list(given) if name.isdecimal()]
                return expand(Template(str(node.name).strip(), args, given))
        return ""

    # Quote marks for bold and italics need not balance, and would make the parser backtrack.
    return text(mwparserfromhell.parse(re.sub("'{2,}", "", wikitext), skip_style_tags=True))


def tidy(text: str) -> str:
    """Close the gaps that dropped templates leave."""
    text = re.sub(r"\([\s,;]*\)", "", text)
    return re.sub(r" (?=[,;.)](?:\W|$))", "", spaced(text)).lstrip(",;:. ")
