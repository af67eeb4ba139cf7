import json
import lzma
from zlib import crc32

import pytest

import fixtures
from inlieu.bundle.schema import Label
from inlieu_builder.records import Inflection, Lemma, Sense, WordList
from inlieu_builder.sources import SOURCES
from inlieu_builder.stages.forms import form_tables
from inlieu_builder.stages.inventory import Dictionary


def read(tmp_path, *entries):
    path = tmp_path / "words.jsonl.xz"
    path.write_bytes(lzma.compress("\r\n".join(map(json.dumps, entries)).encode("utf-8-sig")))
    return list(SOURCES["wiktionary"].read(path))


def test_english_senses_with_synonyms_from_both_levels(tmp_path):
    records = read(tmp_path, *fixtures.WIKTIONARY)
    firm, row, bench, _ = (record for record in records if isinstance(record, Sense))
    assert firm.synonyms == (Lemma("depository"),)
    assert (row.synonyms, row.examples) == ((Lemma("tier"),), ("the upper bank",))
    assert bench.labels == Label.OBSOLETE
    assert Inflection("bank", "n", "banks", "NNS") in records


def test_subsenses_quotations_forms_and_translations(tmp_path):
    sense, *rest = read(
        tmp_path,
        {
            "word": "sing", "pos": "verb", "lang_code": "en",
            "senses": [{"glosses": ["To make sounds.", "To make music."],
                        "examples": [{"text": "Sing, muse", "type": "quotation"}]}],
            "forms": [{"form": "sang", "tags": ["past"]}, {"form": "sung", "tags": ["participle", "past"]},
                      {"form": "singeth", "tags": ["archaic", "third-person"]}],
            "translations": [{"code": "de", "word": "singen"}, {"code": "fr"}],
        },
    )  # fmt: skip
    assert (sense.gloss, sense.examples) == ("To make music.", ())
    assert rest == [
        Inflection("sing", "v", "sang", "VBD"),
        Inflection("sing", "v", "sung", "VBN"),
        WordList("sing", "v", "translation", ("de:singen",)),
    ]


def entry(pos="verb", sense=None, **more):
    senses = [{"glosses": ["To act."], **(sense or {})}]
    return {"word": "x", "pos": pos, "lang_code": "en", "senses": senses, **more}


@pytest.mark.parametrize(
    ("pos", "form", "tags"),
    [
        ("verb", {"tags": ["present", "singular", "third-person"]}, ["VBZ"]),
        ("verb", {"tags": ["past", "singular", "third-person"]}, ["VBD"]),
        ("verb", {"tags": ["plural", "present", "third-person"]}, []),
        ("verb", {"tags": ["past", "subjunctive"], "source": "conjugation"}, []),
        ("verb", {"tags": ["humorous", "past"]}, []),
        ("verb", {"tags": ["past"], "raw_tags": ["now rare"]}, []),
        ("noun", {"tags": ["alternative", "plural"]}, []),
        ("noun", {"tags": ["plural", "possessive"]}, []),
        ("noun", {"tags": ["canonical", "plural-only"]}, []),
    ],
)
def test_the_tags_of_forms(tmp_path, pos, form, tags):
    _, *forms = read(tmp_path, entry(pos, forms=[{"form": "y", **form}]))
    assert [inflection.tag for inflection in forms] == tags


@pytest.mark.parametrize(
    ("glosses", "tags"),
    [
        (["inflection of go:", "simple past and past participle"], ["VBN", "VBD"]),
        (["first/third-person singular simple past of go"], ["VBD"]),
        (["present participle of go past the point of return"], ["VBG"]),
        (["Obsolete past tense of go"], []),
    ],
)
def test_an_entry_that_is_a_form(tmp_path, glosses, tags):
    sense = {"glosses": glosses, "tags": ["participle", "past"], "form_of": [{"word": "go"}]}
    assert [form.tag for form in read(tmp_path, entry(sense=sense))] == tags


def test_a_form_with_a_tag_beats_one_known_by_its_ending():
    dictionary = Dictionary()
    dictionary.add(1, Sense("id", "v", (Lemma("unfreeze"),), ""))
    given = [("unfroze", ""), ("unfrozen", ""), ("unfrozen", "VBN")]
    forms = form_tables(dictionary, [Inflection("unfreeze", "v", *form) for form in given]).forms
    assert forms["unfreeze"] == {"VBD": "unfroze", "VBN": "unfrozen"}


@pytest.mark.parametrize(
    ("notes", "labels"),
    [
        ({"qualifier": "now chiefly offensive; of people"}, Label.OFFENSIVE),
        ({"raw_tags": ["prison slang"]}, Label.SLANG),
        ({"tags": ["baby-talk"]}, Label.SLANG),
        ({"raw_tags": ["formerly vulgar", "of a rare gas", "not derogatory"]}, 0),
    ],
)
def test_labels_in_an_editors_own_words(tmp_path, notes, labels):
    (sense,) = read(tmp_path, entry(sense={**notes, "synonyms": [{"word": "y", **notes}]}))
    assert (sense.labels, sense.synonyms) == (labels, (Lemma("y", labels),))


def test_what_is_no_example_and_no_definition(tmp_path):
    texts = "Near-synonyms: do, make", "1661, A Poet, Works\nLet us act", "We act."
    examples = [{"text": "Act, muse", "type": "quote"}, *({"text": text} for text in texts)]
    (sense,) = read(
        tmp_path,
        entry(sense={"examples": examples}),
        entry(sense={"glosses": ["Used other than figuratively or idiomatically: see x."]}),
        entry(source="thesaurus"),
    )
    assert sense.examples == ("We act.",)


def test_a_page_of_the_thesaurus_goes_to_one_homograph(tmp_path):
    synonyms = [{"word": "y", "source": "Thesaurus:x"}, {"word": "z", "sense": "derogatory"}]
    first, second = read(tmp_path, *[entry(synonyms=synonyms)] * 2)
    assert first.synonyms == (Lemma("y"), Lemma("z", Label.OFFENSIVE))
    assert second.synonyms == (Lemma("z", Label.OFFENSIVE),)


def test_the_real_lines(samples):
    records = list(SOURCES["wiktionary"].read(samples / "wiktionary/wiktextract-raw.jsonl"))
    forms = {(r.form, r.tag) for r in records if isinstance(r, Inflection) and r.lemma == "bring"}
    assert forms == {("brings", "VBZ"), ("bringing", "VBG"), ("brought", "VBD"), ("brought", "VBN")}
    assert Inflection("refuse", "v", "refused", "VBZ") not in records
    spelled = [r.lemma for r in records if isinstance(r, WordList) and r.words == ("peninsular",)]
    assert spelled == ["peninsula"]
    senses = [r for r in records if isinstance(r, Sense)]
    slow = {w.word: s.gloss for s in senses if ":slow.a" in s.id for w in s.synonyms}
    assert slow["crawling"].startswith("Taking a long time")
    assert slow["careful"].startswith("Not hasty")
    assert Lemma("smutty") in [word for sense in senses for word in sense.synonyms]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("a deed &mdash; or &#x2116;&thinsp;5", "a deed — or № 5"),
        ("a fast car&emsp;&emsp;a fast train", "a fast car; a fast train"),
        ("H<sub>2</sub>O, 10<sup>&minus;9</sup>, e<sup>x+y</sup>", "H₂O, 10⁻⁹, e^(x+y)"),
        (r"<math>\textstyle \frac{a+b}{2} \le \pi r^2</math>", "(a+b)/2 ≤ π r²"),
        (r"<math>x_{1} \in \mathbb{R}</math>", "x₁ ∈ R"),
        ("<i>A <b>big</b></i><br>cat.<ref>A book</ref> <!-- or dog", "A big cat."),
        ("''A'' [[lion|big cat]] of Panthera]]\u200b", "A big cat of Panthera"),
        ("the &lt;b&gt; tag", "the <b> tag"),
        ("y<z and z>x; R&D; &c.; &notation; <Ctrl>+<Alt>", None),
        ("f''(x), 5' 10'', 6-[[(2S)-oxy]methyl]", None),
    ],
)
def test_glosses_and_examples_are_plain_text(tmp_path, text, plain):
    (sense,) = read(tmp_path, entry(sense={"glosses": [text], "examples": [{"text": text}]}))
    assert (sense.gloss, *sense.examples) == (plain or text,) * 2
    assert sense.id == f"wiktionary:x.v.{crc32(text.encode()):08x}"
