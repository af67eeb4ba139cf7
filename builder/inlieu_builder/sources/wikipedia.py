"""Wikipedia's articles as noun senses: a title, defined by the article's first sentence."""

import re
from collections.abc import Iterator
from pathlib import Path

from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources.mediawiki import Page, Template, pages, plain, tidy, visible

_INDEX_TITLE = re.compile(r"(?:Lists?|Index|Outline|Glossary|Timeline) of |.*\(disambiguation\)$")
_INDEX_TEMPLATE = re.compile(
    r"\{\{\s*(?:[\w ]*disambiguation|disambig|disamb|dab|geodis|hndis|set index(?: article)?"
    r"|surname|given name)\s*[|}]",
    re.I,
)
_INNERMOST_ASIDE = re.compile(r"\s*\([^()]*\)")
_INDENTED = re.compile(r"^:.*|__[A-Z]+__", re.MULTILINE)  # notes above the article, and switches
# Not after an initial or a title, as in "A. E. van Vogt" and "St. Louis"
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:St|Mr|Dr|Jr|Sr|Mt|No|vs))(?<!\b(?:Mrs|Inc|Ltd))"
    r"[.!?][\"”]?(?= [\"“]?[A-Z]|$)"
)


def read(path: Path) -> Iterator[Sense]:
    for page in filter(is_article, pages(path)):
        if gloss := _first_sentence(page.text):
            word = headword(page.title, common=is_common(page))
            yield Sense(sense_id(page.title), "n", (Lemma(word),), gloss)


def sense_id(title: str) -> str:
    return "wikipedia:" + title.replace(" ", "_")


def is_index(title: str) -> bool:
    return bool(_INDEX_TITLE.match(title))


def is_article(page: Page) -> bool:
    return not (page.redirect or is_index(page.title) or _INDEX_TEMPLATE.search(page.text))


def headword(title: str, common: bool) -> str:
    """A title without its parenthesis. Its first capital is MediaWiki's if the noun is `common`."""
    word = re.sub(r"(?<=\S) \([^()]*\)$", "", title)
    return word.lower() if common and word[1:].islower() else word


def is_common(page: Page) -> bool:
    """Whether an article writes its title in lower case more often than not, inside sentences."""
    lower, title = headword(page.title, True), headword(page.title, False)
    if lower == title:
        return False
    counts = [
        len(re.findall(rf"{word}(?<=[a-z,] {word})s?\b", page.text))
        for word in map(re.escape, (lower, title))
    ]
    return counts[0] > counts[1]


def _first_sentence(wikitext: str) -> str:
    lead = _INDENTED.sub("", visible(wikitext.partition("\n==")[0]))
    for paragraph in plain(lead, _expand).split("\n\n"):
        dropped = 1
        while dropped:  # pronunciations, dates and etymologies
            paragraph, dropped = _INNERMOST_ASIDE.subn("", paragraph)
        paragraph = tidy(paragraph)
        if end := _SENTENCE_END.search(paragraph):
            return paragraph[: end.end()]
        if paragraph.endswith("."):
            return paragraph
    return ""


def _expand(template: Template) -> str:
    match template.name.lower():
        case "lang" | "transl" | "nowrap" | "nobr" | "small" | "sc" | "math" | "mvar":
            return "".join(template.args[-1:])
        case "nihongo" | "ill" | "abbr":
            return template.arg(0)
        case "convert" | "cvt":
            return " ".join(template.args[: 4 if template.arg(2)[:1].isdigit() else 2])
        case "ndash" | "mdash" | "snd" | "spaced ndash":
            return " – "
        case "nbsp":
            return " "
    return ""
