import pytest

from inlieu.errors import DataError
from inlieu_builder.records import Lemma, Sense, WordList
from inlieu_builder.sources import moby, omw


def write(tmp_path, text):
    path = tmp_path / "source"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_moby_with_any_line_end(tmp_path, end):
    assert list(moby.read(write(tmp_path, f"big,large,king size,{end}{end}tiny,wee{end}"))) == [
        WordList("big", "", "related", ("large", "king size")),
        WordList("tiny", "", "related", ("wee",)),
    ]


def test_omw_gathers_the_english_rows_of_a_synset(tmp_path):
    rows = [
        "# Test\teng\thttp://example.org\tCC0",
        "02084071-n\teng:lemma\tpooch",
        "00004171-s\tlemma\tat_death's_door",
        "00004171-s\tlemma\t",
        "02084071-n\tfra:lemma\tchien",
        "02084071-n\teng:def\t0\ta pet that barks",
        "02084071-n\teng:exe\t0\twalk the pooch",
        "02084071-n\teng:lemma\thound",
        "00001740-n\teng:def\t0\twith no lemma",
    ]
    dog, dying = omw.read(write(tmp_path, "\r\n".join(rows)))
    words = (Lemma("pooch"), Lemma("hound"))
    assert dog == Sense(
        "wordnet:dog%1:05:00::", "n", words, "a pet that barks", ("walk the pooch",)
    )
    assert dying == Sense("wordnet:moribund%5:00:00:dying:00", "a", (Lemma("at death's door"),), "")


def test_omw_rows_without_a_language_have_the_header_s(tmp_path):
    assert not list(omw.read(write(tmp_path, "# Test\tfra\n02084071-n\tlemma\tchien\n")))


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (moby, "big,large\n<html>\n", "source, line 2: not a line of the Moby"),
        (omw, "# Test\teng\n<html>\n", "source, line 2: not an OMW row"),
        (omw, "00000001-n\teng:lemma\tdog\n", "line 1: .*no synset '00000001-n'"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, reader, text, message):
    with pytest.raises(DataError, match=message):
        list(reader.read(write(tmp_path, text)))


def test_the_real_moby(real):
    lists = {record.lemma: record.words for record in moby.read(real("moby/words.txt.gz"))}
    assert len(lists) == 30_259
    assert "biology" in lists["zoology"]


def test_the_real_omw(real):
    senses = {sense.id: sense for sense in omw.read(real("omw/wn-wikt-eng.tab"))}
    assert Lemma("dog") in senses["wordnet:dog%1:05:00::"].lemmas
    assert all(lemma.word for sense in senses.values() for lemma in sense.lemmas)
