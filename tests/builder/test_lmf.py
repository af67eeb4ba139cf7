import pytest

from inlieu.bundle.schema import Label, Relation
from inlieu.errors import DataError
from inlieu_builder.records import Inflection, Lemma, Sense, WordList
from inlieu_builder.sources import lmf

LEXICON = """<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="x" language="en">
<LexicalEntry id="x-ace-a"><Lemma writtenForm="A one" partOfSpeech="s"/>
  <Sense id="x-a_one__5.00.00.well-sp-off.01" synset="x-1" n="2">
    <SenseRelation relType="exemplifies" target="x-slang__1.10.00.."/></Sense></LexicalEntry>
<LexicalEntry id="x-good-a"><Lemma writtenForm="good" partOfSpeech="a"/><Form writtenForm="better"/>
  <Sense id="x-good-1" synset="x-1" dc:identifier="good%3:00:01::"><Count>7</Count>
    <SenseRelation relType="antonym" target="x-bad-1"/></Sense></LexicalEntry>
<LexicalEntry id="x-bad-a"><Lemma writtenForm="bad" partOfSpeech="a"/>
  <Sense id="x-bad-1" synset="x-2"/></LexicalEntry>
<LexicalEntry id="x-slang-n"><Lemma writtenForm="slang" partOfSpeech="n"/>
  <Sense id="x-slang__1.10.00.." synset="x-3"/></LexicalEntry>
<Synset id="x-1" partOfSpeech="s" members="x-good-a x-ace-a"><Definition>fine</Definition>
  <SynsetRelation relType="similar" target="x-elsewhere"/><Example>"a good day"</Example></Synset>
<Synset id="x-2" partOfSpeech="a"><Definition>poor</Definition>
  <SynsetRelation relType="exemplifies" target="x-3"/></Synset>
<Synset id="x-3" partOfSpeech="n"><Definition>informal language</Definition>
  <SynsetRelation relType="instance_hypernym" target="x-elsewhere"/></Synset>
<Synset id="x-4" partOfSpeech="n"><Definition>with no members</Definition></Synset>
</Lexicon></LexicalResource>"""


def read(tmp_path, text):
    (tmp_path / "wn.xml").write_text(text)
    return list(lmf.read(tmp_path / "wn.xml"))


def test_keys_ranks_counts_labels_and_relations(tmp_path):
    form, antonyms, good, bad, slang = read(tmp_path, LEXICON)
    assert form == Inflection("good", "a", "better")
    assert antonyms == WordList("good", "a", "antonym", ("bad",))
    assert good == Sense(
        "wordnet:good%3:00:01::",
        "a",
        (
            Lemma("good", 0, "good%3:00:01::", 1, 7),
            Lemma("A one", Label.SLANG, "a_one%5:00:00:well_off:01", 3),
        ),
        "fine",
        ("a good day",),
        relations=((Relation.ANTONYM, "wordnet:x-2"),),
    )
    assert (bad.id, bad.labels, slang.labels) == ("wordnet:x-2", Label.SLANG, Label.NAME)


def test_other_languages_give_nothing(tmp_path):
    assert read(tmp_path, LEXICON.replace('language="en"', 'language="de"')) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEXICON.replace(' writtenForm="bad"', ""), "wn.xml, line 9: not a WN-LMF.*writtenForm"),
        (LEXICON[:300], "wn.xml is not a WN-LMF.*line 5"),
    ],
)
def test_a_malformed_file_is_named(tmp_path, text, message):
    with pytest.raises(DataError, match=message):
        read(tmp_path, text)


def test_open_english_wordnet(samples):
    records = list(lmf.read(samples / "wn-lmf/oewn-wn-verb.change.xml.gz"))
    senses = {record.id: record for record in records if isinstance(record, Sense)}
    assert len(senses) == 2393
    change = senses["wordnet:change%2:30:00::"]
    assert change.gloss.startswith("undergo a change")
    assert (Relation.HYPERNYM, change.id) in senses["wordnet:shade%2:30:00::"].relations
    assert all(id in senses for sense in senses.values() for _, id in sense.relations)
    keys = [lemma.key for sense in senses.values() for lemma in sense.lemmas]
    assert all(keys) and "cash_in_one's_chips%2:30:00::" in keys
    assert Inflection("shrivel", "v", "shrivelled") in records


def labelled(tmp_path, gloss, *domain):
    """The labels of a synset with this gloss, in a usage domain with these words."""
    entries = "".join(
        f'<LexicalEntry id="e{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="s{n}" synset="{"domain" if n else "word"}"/></LexicalEntry>'
        for n, word in enumerate(["word", *domain])
    )
    text = f"""<Lexicon>{entries}<Synset id="word" partOfSpeech="n"><Definition>{gloss}</Definition>
    <SynsetRelation relType="exemplifies" target="domain"/></Synset>
    <Synset id="domain" partOfSpeech="n"/></Lexicon>"""
    return read(tmp_path, text)[0].labels


@pytest.mark.parametrize(
    ("gloss", "labels"),
    [
        ("someone who tells lies", 0),
        ("a wicked person", 0),
        ("a child who acts foolishly", 0),
        ("an insulting word for a farmer", Label.OFFENSIVE),
        ("a person from Ireland", Label.OFFENSIVE),
        ("a woman with many lovers", Label.OFFENSIVE),
        ("a homosexual man", Label.OFFENSIVE),
        ("someone with a disability", Label.OFFENSIVE),
    ],
)
def test_disparagement_is_offensive_where_it_is_a_slur(tmp_path, gloss, labels):
    assert labelled(tmp_path, gloss, "disparagement", "derogation") == labels


def test_a_domain_is_known_by_any_of_its_words(tmp_path):
    assert labelled(tmp_path, "money", "vernacular", "slang") == Label.SLANG
    assert labelled(tmp_path, "a foe", "aspersion", "slur") == Label.OFFENSIVE
