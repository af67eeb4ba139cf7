"""Wikipedia's redirects as more words for the senses that `wikipedia` reads."""

import re
from collections.abc import Iterator
from pathlib import Path

from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources import wikipedia
from inlieu_builder.sources.mediawiki import pages

# Redirects that lead to a part of an article, or that editors have marked as no name for it
_NO_SYNONYM = re.compile(
    r"\[\[[^\]]*#|\{\{[^{}]*\b(?:camelcase|subpage|misspelling|typo|incorrect|unprintworthy"
    r"|related|subtopic|antonym|list entry|plural)",
    re.I,
)
_OLD_TITLE = re.compile(r"/|^[A-Z][a-z]+[A-Z]\w*$")  # "Albania/History", "AbbeY"


def read(path: Path) -> Iterator[Sense]:
    # Only the article tells whether "Actress" is a name, and it may come later: hence two passes.
    common = {page.title for page in pages(path) if not page.redirect and wikipedia.is_common(page)}
    for title, target, text in pages(path):
        if not target or wikipedia.is_index(title) or wikipedia.is_index(target):
            continue
        if not (_NO_SYNONYM.search(text) or _OLD_TITLE.search(title)):
            word = wikipedia.headword(title, common=target in common)
            yield Sense(wikipedia.sense_id(target), "n", (Lemma(word),), "")
