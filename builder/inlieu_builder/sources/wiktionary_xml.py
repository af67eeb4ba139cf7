"""Wiktionary's own XML dump. Only the commonest templates are understood; the rest show nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from inlieu_builder.records import Lemma, Record, WordList
from inlieu_builder.sources import wiktionary
from inlieu_builder.sources.labels import labels_in_notes
from inlieu_builder.sources.mediawiki import Template, pages, plain, tidy, visible
from inlieu_builder.sources.wiktextract import LANGUAGES

_POS = {"Noun": "n", "Verb": "v", "Adjective": "a", "Adverb": "r"}
_ENGLISH = re.compile(r"^== *English *== *$(.*?)(?=^==[^=]|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^={3,} *(.+?) *=+ *$", re.MULTILINE)
_LIST_LINE = re.compile(r"^(#+)([:*]*)(.*(?:\n *[|}].*)*)", re.MULTILINE)  # a template may run on
_TRANSLATION = re.compile(
    rf"\{{\{{tt?\+?\|({'|'.join(sorted(LANGUAGES))})\|((?:\[\[[^\]]*\]\]|[^|{{}}=])+)[|}}]"
)
_LISTED = re.compile(r"(?:\([^()]*\)|[^,;()\n])+")  # up to a comma that is not in parentheses
_ASIDE = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"(?!See |see (?:also|the)\b|.* or )[\w'’.-]+(?: [\w'’.-]+){0,5}")

_LABEL = {"lb", "lbl", "label", "context", "cx", "tlb", "term-label"}
_AS_QUALIFIER = re.compile(r"\{\{(?:" + "|".join(sorted(_LABEL)) + r")\|(?:en\|)?")  # in lists
_QUALIFIER = {"q", "qf", "qual", "qualifier", "i", "gloss", "gl"}
_EXAMPLE = {"ux", "uxi", "usex", "eg", "co", "coi"}
_LINK = {"l", "ll", "l-self", "link", "m", "mention"}
_VERBATIM = {"n-g", "ng", "ngd", "non-gloss", "non-gloss definition", "nowrap", "taxlink", "taxfmt"}
_SYNONYM_OF = {"synonym of", "syn of"}
# Definitions that only point to another entry. A shortening is no spelling of what it stands for.
_POINTER = re.compile(r".* of$|alt ?(?:form|sp|case)|pronunciation spelling|only used in|&lit")
_SPELLING = re.compile(r"^alt|spelling|dialect| (?:form|sp) of")
_INFLECTION_CODES = {
    "en-past of": "simple past and past participle",
    "ed-form": "simple past and past participle",
    "ing-form": "present participle",
    "en-ing form of": "present participle",
    "s-verb-form": "third-person",
    "3": "third-person",
    "spast": "simple past",
    "pres": "present",
    "part": "participle",
    "ptcp": "participle",
    "p": "plural",
    "comd": "comparative",
    "supd": "superlative",
}


@dataclass
class Meaning:
    """A definition's line, and what stands under it."""

    gloss: str
    labels: int
    examples: list[str] = field(default_factory=list)
    synonyms: list[Lemma] = field(default_factory=list)


def read(path: Path) -> Iterator[Record]:
    for page in pages(path):
        # Long entries keep their translations on a subpage.
        word = page.title.removesuffix("/translations")
        if "English" in page.text and (english := _ENGLISH.search(page.text)):
            for pos, body, sections in _entries(visible(english[1])):
                yield from _records(word, pos, body, sections)


def _entries(text: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each part of speech, with its definitions and the sections that follow it.

    Heading levels are unreliable, so an entry runs until the next section with definitions.
    """
    _, *parts = _HEADING.split(text)
    entries: list[tuple[str, str, dict[str, str]]] = []
    for heading, body in zip(parts[::2], parts[1::2]):
        if heading in _POS or re.search(r"^\{\{(?:en-|head\|)", body, re.MULTILINE):
            entries.append((_POS.get(heading, ""), body, {}))
        elif entries:
            entries[-1][2].setdefault(heading, body)
    return (entry for entry in entries if entry[0])


def _records(word: str, pos: str, body: str, sections: dict[str, str]) -> Iterator[Record]:
    meanings: list[Meaning] = []
    antonyms = [lemma for _, lemma in _listed(sections.get("Antonyms", ""))]
    head = _render(body.partition("\n#")[0])[1] if re.search("tlb|term-label", body) else []
    inherited = [_labels(head)]  # the labels of the entry, then of the definition at each depth
    for depth, mark, line in _LIST_LINE.findall(body):
        if "*" in mark or len(mark) > 1:  # a quotation, or a note on an example
            continue
        text, templates = _render(line)
        if not mark:
            labels = _labels(templates) | inherited[: len(depth)][-1]
            inherited[len(depth) :] = [labels]
            pointers = [
                t for t in templates if _POINTER.match(t.name) and t.name not in _SYNONYM_OF
            ]
            for pointer in pointers:
                yield from _pointed(word, pos, pointer, labels)
            synonyms = [
                Lemma(w) for t in templates if t.name in _SYNONYM_OF for w in _args(t)[:1] if w
            ]
            meanings.append(Meaning("" if pointers else text, labels, synonyms=synonyms))
        elif meanings:
            meanings[-1].synonyms += _nyms(templates, "syn", "synonyms")
            antonyms += _nyms(templates, "ant", "antonyms")
            if text:
                meanings[-1].examples.append(text)
    definitions = [wiktionary.Definition(**vars(m)) for m in meanings if re.search(r"\w", m.gloss)]
    yield from wiktionary.senses(word, pos, definitions, _listed(sections.get("Synonyms", "")))
    if antonyms:
        yield WordList(word, pos, "antonym", tuple(lemma.word for lemma in antonyms))
    if found := _TRANSLATION.findall(sections.get("Translations", "")):
        words = (f"{code}:{_render(w)[0] if '[' in w else w.strip()}" for code, w in found)
        yield WordList(word, pos, "translation", tuple(words))


def _pointed(word: str, pos: str, template: Template, labels: int) -> Iterator[Record]:
    base, *rest = _args(template) or [""]
    name = template.name
    if not base or name == "form of":  # whose first argument is free text
        return
    codes = rest[1:] if name in ("inflection of", "infl of") else [name]
    description = " ".join(_INFLECTION_CODES.get(code, code) for code in codes)
    forms = list(wiktionary.inflections(base, pos, word, description, labels))
    yield from forms
    if not forms and _SPELLING.search(name):
        yield wiktionary.spelling(word, pos, base)


def _nyms(templates: list[Template], *names: str) -> Iterator[Lemma]:
    """The words of `{{syn|en|one|other|q2=rare}}`."""
    for template in (t for t in templates if t.name in names):
        for place, word in enumerate(_args(template), 1):
            notes = (template.named.get(f"{key}{place}", "") for key in ("q", "qq"))
            yield from _lemmas(f"{word} ({','.join(notes)})")


def _listed(section: str) -> Iterator[tuple[str, Lemma]]:
    """The words of a section's list, each after the sense hint of its line."""
    for item in re.findall(r"^(?:\*+|(?=\{\{col))(.*(?:\n *[|}].*)*)", section, re.MULTILINE):
        text, templates = _render(_AS_QUALIFIER.sub("{{q|", item))
        hints = [arg for t in templates if t.name in ("sense", "s", "antsense") for arg in t.args]
        if opening := re.match(r"\(([^()]*)\):?", text):  # a hint or a label, typed out
            hints, text = [*hints, opening[1]], text[opening.end() :]
        for lemma in _lemmas(text):
            yield ", ".join(hints), lemma


def _lemmas(text: str) -> Iterator[Lemma]:
    """The words in "one, other (rare)". Prose and links to the thesaurus are left out."""
    text = re.sub(r"<(?:qq?|ll?):([^<>]*)>|<[^<>]*>", r"(\1)", text)  # as in "other<q:rare>"
    for item in _LISTED.findall(text):
        if _WORD.fullmatch(word := " ".join(_ASIDE.sub("", item).split())):
            labels = labels_in_notes(*_ASIDE.findall(item))
            yield Lemma(word if word.count(".") > 1 else word.rstrip("."), labels)


def _labels(templates: list[Template]) -> int:
    return labels_in_notes(*(name for t in templates if t.name in _LABEL for name in t.args))


def _args(template: Template) -> list[str]:
    """Without the language, which once was `lang=en` and now comes first."""
    coded = "lang" not in template.named and template.arg(0) == "en" and template.arg(1)
    return template.args[1:] if coded else template.args


def _render(wikitext: str) -> tuple[str, list[Template]]:
    """A line as plain text, and the templates in it."""
    templates = []

    def expand(template: Template) -> str:
        templates.append(template)
        return _expand(template)

    return tidy(plain(wikitext, expand)), templates


def _expand(template: Template) -> str:
    name, arg = template.name, template.arg
    if name in _LINK:
        return arg(2) or arg(1)
    if name in ("w", "l/en", "term", "vern", "glossary", "pedlink"):
        return arg(1) or arg(0)
    if name in _VERBATIM or name in _EXAMPLE:
        return "".join(_args(template)[:1])
    if name in _QUALIFIER:
        return f"({', '.join(template.args)})"
    if name in _SYNONYM_OF:
        return f"Synonym of {''.join(_args(template)[:1])}"
    if re.fullmatch(r"col\d?(?:-auto|-u)?", name):
        return ", ".join(_args(template))
    return {",": ",", "...": "…", "nbsp": " "}.get(name, "")
