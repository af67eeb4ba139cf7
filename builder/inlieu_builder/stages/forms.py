"""Form tables: where inflection departs from the runtime's rules, both ways."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from inlieu.text.morphology import DEGREES, POS_OF_TAG, SUFFIXES, regular
from inlieu.text.tokens import normalise
from inlieu_builder.frequency import takes_plural_verb, zipf
from inlieu_builder.records import Inflection
from inlieu_builder.stages.inventory import Dictionary

# A plural this much rarer than its singular, in Zipf units, marks a mass noun: "informations".
MASS_NOUN_GAP = 2.1
OWN_WORD = 60  # sense-tagged uses
MIN_DEGREE_ZIPF = 1.6  # "handsomer" is listed, but people write "more handsome"
# The one verb that agrees in person. Where the subject decides its form, it is not offered.
_BE = {"VBZ": "is", "VBN": "been", "VBG": "being", "VBD": "", "VBP": ""}


class Tables(NamedTuple):
    forms: dict[str, dict[str, str]]  # lemma -> tag -> form
    bases: dict[str, dict[tuple[str, str], None]]  # form -> its (lemma, tag)s, in order


def form_tables(dictionary: Dictionary, inflections: Iterable[Inflection]) -> Tables:
    """`inflections` come in order of trust."""
    listed: dict[tuple[str, str], list[str]] = defaultdict(list)
    guessed: dict[tuple[str, str], list[str]] = defaultdict(list)
    tables = Tables(defaultdict(dict), defaultdict(dict))
    for lemma, pos, form, given in inflections:
        lemma, form = normalise(lemma), normalise(form)
        if form in DEGREES.values() or form in ("less", "least"):
            continue  # function words, whatever they are forms of
        # WordNet lists a word as its own form only to stop its stemmer.
        if (lemma, pos) in dictionary.entries and (given or form != lemma):
            for tag in [given] if given else _tags_by_ending(form, pos):
                (listed if given or pos != "v" else guessed)[lemma, tag].append(form)
                if form != lemma and (tag in DEGREES or form != regular(lemma, tag)):
                    tables.bases[form][lemma, tag] = None
    # An ending does not tell "unfroze" from "unfrozen", so a source that gives the tag comes first.
    listed = guessed | listed
    for lemma, pos in dictionary.entries:
        for tag in SUFFIXES:
            # A phrase inflects as its head word does.
            if POS_OF_TAG[tag] == pos and (" " not in lemma or (lemma, tag) in listed):
                chosen = _choose(lemma, tag, listed.get((lemma, tag), []), dictionary)
                if chosen is not None:
                    tables.forms[lemma][tag] = chosen
                if chosen == lemma:
                    tables.bases[lemma][lemma, tag] = None
        own_plural = pos == "n" and tables.forms.get(lemma, {}).get("NNS") == lemma
        if own_plural and _only_plural(lemma, dictionary):
            tables.forms[lemma]["NN"] = ""
    tables.forms["be"] |= _BE
    return tables


def _tags_by_ending(form: str, pos: str) -> list[str]:
    head = form.split(" ")[0]
    if pos == "v":
        return (
            ["VBG"] if head.endswith("ing") else ["VBZ"] if head.endswith("s") else ["VBD", "VBN"]
        )
    degree = "S" if head.endswith("st") else "R"
    return [{"n": "NNS", "a": f"JJ{degree}", "r": f"RB{degree}"}[pos]]


def _choose(lemma: str, tag: str, listed: list[str], dictionary: Dictionary) -> str | None:
    """The form to store: "" if there is none, and None if the rules give the right one."""
    if tag in DEGREES:
        common = (form for form in listed if form != lemma and zipf(form) >= MIN_DEGREE_ZIPF)
        return next(common, None)
    rule = regular(lemma, tag)
    if tag != "NNS":
        form = listed[0] if listed else rule
        if lemma in listed and zipf(lemma) - zipf(form) > MASS_NOUN_GAP:  # not "quitted"
            form = lemma
    else:
        # "Formulas" is commoner than "formulae"; "media" only looks commoner than "mediums".
        # "People" and "data" are words of their own.
        others = (form for form in listed if form != lemma)
        plurals = [form for form in others if dictionary.tagged((form, "n")) < OWN_WORD] or [rule]
        form = max(plurals, key=lambda form: zipf(form) - 0.5 * plurals.index(form))
        if lemma.endswith("man") and not listed and zipf(lemma[:-2] + "en") >= zipf(rule):
            form = lemma[:-2] + "en"
        unused = zipf(lemma) - max(zipf(form), 1.0) > MASS_NOUN_GAP
        if (unused or lemma in listed[:1] or not zipf(form)) and _is_plural(lemma, dictionary):
            form = lemma
        elif unused:
            form = ""
    return None if form == rule else form


def _is_plural(noun: str, dictionary: Dictionary) -> bool:
    """Whether a noun serves as its own plural: "sheep", "people", "proceeds"."""
    return takes_plural_verb(noun) > -0.3 or _looks_plural(noun, dictionary)


def _only_plural(noun: str, dictionary: Dictionary) -> bool:
    return takes_plural_verb(noun) > 0.3 or _looks_plural(noun, dictionary)


def _looks_plural(noun: str, dictionary: Dictionary) -> bool:
    stems = (noun[:-1], noun[:-2], noun[:-3] + "y")
    made = any(
        (s, pos) in dictionary.entries and regular(s, "NNS") == noun for s in stems for pos in "nv"
    )
    return made and takes_plural_verb(noun) > -0.8  # but not "news" or "politics"
