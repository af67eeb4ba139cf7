import bz2
import json
import re
import shutil
from xml.sax.saxutils import escape

import pytest

import inlieu
from inlieu.bundle.schema import Label
from inlieu.errors import DataError
from inlieu_builder.records import Inflection, Lemma, Sense, WordList
from inlieu_builder.sources import SOURCES, redirects, wikidata, wikipedia, wiktionary_xml

MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|''|</?\w+>|&\w+;|Thesaurus:")

BRIGHT = """==English==
===Adjective===
{{en-adj|er}}
# {{lb|en|of light}} [[shine|Shining]] ''strongly''.<ref>A book</ref> {{defdate|from 1000}}
#: {{ux|en|a '''bright''' lamp}}
#: {{syn|en|luminous|lucent<q:archaic>|Thesaurus:shiny}}
#: {{ant|en|dim}}
#* 1600, A Poet
#*: Bright star
# {{context|informal|lang=en}} Quick to {{l|en|learn}}.
## {{synonym of|en|precocious}}
====Synonyms====
* {{sense|quick to learn}} {{l|en|clever}}, [[brainy]] {{q|slang}}, smart
* See also [[Thesaurus:intelligent]]
====Antonyms====
* [[dull]]
====Translations====
* German: {{t+|de|hell}}
* Polish: {{t|pl|jasny}}
===Interjection===
{{en-interj}}
# Good!
====Synonyms====
* [[hooray]]
==Scots==
===Noun===
# A light.
"""


def dump(tmp_path, pages):
    """A bzip2 stream for each page, as in the multi-stream dumps."""
    parts = ['<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">']
    for title, text in pages.items():
        target = re.match(r"#REDIRECT \[\[([^]#]*)", text)
        parts.append(
            f"<page><title>{title}</title><ns>{4 * (':' in title)}</ns>"
            + (f'<redirect title="{target[1]}"/>' if target else "")
            + f"<revision><text>{escape(text)}</text></revision></page>"
        )
    path = tmp_path / "pages.xml.bz2"
    path.write_bytes(b"".join(bz2.compress(part.encode()) for part in [*parts, "</mediawiki>"]))
    return path


def senses_of(records):
    return [record for record in records if isinstance(record, Sense)]


def test_a_wiktionary_entry(tmp_path):
    path = dump(tmp_path, {"Help:bright": BRIGHT, "bright": BRIGHT})
    shining, quick, precocious, antonyms, translations = wiktionary_xml.read(path)
    assert (shining.gloss, shining.examples) == ("Shining strongly.", ("a bright lamp",))
    assert shining.synonyms == (Lemma("luminous"), Lemma("lucent", Label.OBSOLETE))
    assert (quick.gloss, quick.labels) == ("Quick to learn.", Label.INFORMAL)
    assert quick.synonyms == (Lemma("clever"), Lemma("brainy", Label.SLANG), Lemma("smart"))
    assert (precocious.synonyms, precocious.labels) == ((Lemma("precocious"),), Label.INFORMAL)
    assert antonyms == WordList("bright", "a", "antonym", ("dull", "dim"))
    assert translations == WordList("bright", "a", "translation", ("de:hell",))


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("{{present participle of|go|lang=en}}", [Inflection("go", "v", "x", "VBG")]),
        ("{{infl of|en|go||past|part}}", [Inflection("go", "v", "x", "VBN")]),
        ("{{en-past of|go}}", [Inflection("go", "v", "x", tag) for tag in ("VBN", "VBD")]),
        ("{{infl of|en|go||3|s|spast}}", [Inflection("go", "v", "x", "VBD")]),
        ("{{infl of|en|go||2|s|pres|;|3|p|pres}}", []),
        ("{{en-archaic third-person singular of|go}}", []),
        ("{{alternative spelling of|en|go}}", [WordList("go", "v", "spelling", ("x",))]),
        ("{{abbreviation of|en|go}}", []),
        ("{{rfdef|en}}.", []),
    ],
)
def test_definitions_that_point_elsewhere_are_no_senses(tmp_path, definition, expected):
    path = dump(tmp_path, {"x": f"==English==\n===Verb===\n# {definition}"})
    assert list(wiktionary_xml.read(path)) == expected


def test_labels_of_a_whole_entry_in_free_words_and_in_lists(tmp_path):
    text = (
        "==English==\n===Noun===\n{{en-noun}} {{tlb|en|British slang}}\n"
        "# {{lb|en|now rare}} 10<sup>9</sup> times <math>\\pi</math>.\n#: 1852 A Writer: Much\n"
        "# {{lb|en|strongly vulgar}} Rubbish.\n"
        "====Synonyms====\n* [[heap]], {{lb|en|informal}} [[load]]"
    )
    many, rubbish = wiktionary_xml.read(dump(tmp_path, {"x": text}))
    assert (many.gloss, many.examples) == ("10⁹ times π.", ())
    assert (many.labels, rubbish.labels) == (
        Label.SLANG | Label.RARE,
        Label.SLANG | Label.OFFENSIVE,
    )
    assert many.synonyms == (Lemma("heap"), Lemma("load", Label.INFORMAL))


def test_wikipedia_articles_and_their_redirects(tmp_path):
    path = dump(
        tmp_path,
        {
            "Money house": "#REDIRECT [[Bank (finance)]]",
            "BanK": "#REDIRECT [[Bank (finance)]]",
            "Bnak": "#REDIRECT [[Bank (finance)]] {{R from misspelling}}",
            "Vault": "#REDIRECT [[Bank (finance)#Buildings]]",
            "Bank (finance)": "{{Infobox\n|a=b.\n}}\n[[File:B.png|thumb|A [[vault]].]]\n"
            "A '''bank''' ({{IPA|b}}) keeps [[currency|money]].<ref>X.</ref> Most banks lend.",
            "Gateway City": "#REDIRECT [[St. Louis]]",
            "St. Louis": "'''St. Louis''' is a U.S. city. It is big.",
            "Mercury": "'''Mercury''' is many things.\n{{disambiguation}}",
            "List of banks": "These are banks.",
        },
    )
    assert list(wikipedia.read(path)) == [
        Sense("wikipedia:Bank_(finance)", "n", (Lemma("bank"),), "A bank keeps money."),
        Sense("wikipedia:St._Louis", "n", (Lemma("St. Louis"),), "St. Louis is a U.S. city."),
    ]
    assert list(redirects.read(path)) == [
        Sense("wikipedia:Bank_(finance)", "n", (Lemma("money house"),), ""),
        Sense("wikipedia:St._Louis", "n", (Lemma("Gateway City"),), ""),
    ]


CAR = {
    "type": "item",
    "id": "Q1",
    "labels": {"en": {"value": "car"}, "de": {"value": "Auto"}},
    "aliases": {"en": [{"value": "automobile"}]},
    "descriptions": {"en": {"value": "road vehicle"}},
}
NO_WORDS = [
    CAR | {"labels": [], "aliases": []},
    CAR | {"descriptions": {"en": {"value": "Wikimedia category"}}},
    CAR | {"type": "property"},
]


@pytest.mark.parametrize(
    "text",
    [
        "[\n" + ",\n".join(map(json.dumps, [*NO_WORDS, CAR])) + "\n]\n",
        json.dumps(CAR, indent=2),
        json.dumps({"entities": {"Q1": CAR}}),
    ],
)
def test_wikidata_in_each_framing(tmp_path, text):
    (tmp_path / "data.json").write_text(text)
    assert list(wikidata.read(tmp_path / "data.json")) == [
        Sense("wikidata:Q1", "n", (Lemma("car"), Lemma("automobile")), "road vehicle")
    ]


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (wikidata, '[\n{"type": "item", "id', "bad, line 2: not a Wikidata entity"),
        (wikidata, '{"word": "bank"}', "bad, line 1: not a Wikidata entity"),
        (wikidata, '{\n"id": "Q1",\nnonsense', "bad is not a Wikidata entity.*line 3"),
        (wikipedia, "<mediawiki>\n<page/></mediawiki>", "bad, line 2: not a MediaWiki dump"),
        (wiktionary_xml, "<mediawiki>\n<page>", "bad is not a MediaWiki dump.*line 2"),
    ],
)
def test_a_malformed_file_is_named(tmp_path, reader, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(DataError, match=message):
        list(reader.read(tmp_path / "bad"))


@pytest.mark.parametrize("name", ["2018", "2015-multistream"])
def test_real_wiktionary_pages(samples, name):
    records = list(wiktionary_xml.read(samples / f"wiktionary/pages-articles-{name}.xml.bz2"))
    senses = senses_of(records)
    assert not [s for s in senses if MARKUP.search(" ".join((s.gloss, *s.examples)))]
    synonyms = {(s.lemmas[0].word, lemma.word) for s in senses for lemma in s.synonyms}
    assert {("abdomen", "belly"), ("gratis", "free as in beer")} <= synonyms
    assert Inflection("abide", "v", "abiding", "VBG") in records
    assert WordList("encyclopedia", "n", "spelling", ("encyclopaedia",)) in records
    assert any("de:Wörterbuch" in r.words for r in records if isinstance(r, WordList))


def test_real_wiktextract_lines(samples):
    read = SOURCES["wiktionary"].read
    raw = list(read(samples / "wiktionary/wiktextract-raw.jsonl"))
    synonyms = {(s.lemmas[0].word, lemma.word) for s in senses_of(raw) for lemma in s.synonyms}
    assert {("reluctant", "loath"), ("nearly", "well-nigh")} <= synonyms
    assert Inflection("dirty", "a", "dirtier", "JJR") in raw
    processed = senses_of(read(samples / "wiktionary/wiktextract-postprocessed.jsonl"))
    assert processed[0].gloss.startswith("A reference work listing words")


def test_real_wikipedia_pages(samples):
    path = samples / "wikipedia/pages-articles-head.xml.bz2"
    glosses = {sense.lemmas[0].word: sense.gloss for sense in wikipedia.read(path)}
    assert glosses["adventure"] == "An adventure is an exciting or unusual experience."
    assert glosses["Alberta"] == "Alberta is a western province of Canada."
    assert not any(map(MARKUP.search, glosses.values()))
    targets = {sense.lemmas[0].word: sense.id for sense in redirects.read(path)}
    assert targets["ANOVA"] == "wikipedia:Analysis_of_variance"
    assert "AbacuS" not in targets


def test_real_wikidata_entities(samples):
    (adams,) = wikidata.read(samples / "wikidata/wd_Q42.json")
    assert (adams.lemmas[0].word, adams.gloss) == ("Douglas Adams", "author and humorist")
    bank, *_, plural = wikidata.read(samples / "wikidata/wd_L3354.json")
    assert bank == Sense("wikidata:L3354-S1", "n", (Lemma("bank"),), "financial institution")
    assert plural == Inflection("bank", "n", "banks", "NNS")


def test_a_bundle_of_all_the_samples(bare, samples, tmp_path):
    for name in ("wiktionary", "wikipedia", "wikidata"):
        shutil.copytree(samples / name, tmp_path / name)
    (tmp_path / "wordnet").mkdir()
    shutil.copy(samples / "wn-lmf/oewn-wn-verb.change.xml.gz", tmp_path / "wordnet")
    recipe, bundle = tmp_path / "recipe.toml", tmp_path / "samples.inlieu"
    recipe.write_text('sources = ["wordnet", "wiktionary", "wikipedia", "redirects", "wikidata"]')
    bare("build", "--sources", tmp_path, "--recipe", recipe, "-o", bundle)
    lexicon = inlieu.load(bundle)

    def ids(word):
        return [sense.id for sense in lexicon.senses(word)]

    assert "wordnet:change%2:30:00::" in ids("change")
    assert "wikidata:L3354-S2" in ids("banks")
    assert ids("ANOVA") == ids("analysis of variance") == ["wikipedia:Analysis_of_variance"]
    assert "lessen" in bare("suggest", "The storm will abate.", "abate", INLIEU_BUNDLE=bundle)
