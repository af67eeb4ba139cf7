import json
import lzma

import fixtures
from inlieu.bundle.schema import Label
from inlieu_builder.records import Inflection, Lemma, Sense, WordList
from inlieu_builder.sources import SOURCES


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
