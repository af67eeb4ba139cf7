import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.ls07 import semeval_line
from inlieu.evaluation.measures import gap, semeval
from inlieu.evaluation.protocols import pools

INCREASE = {"gain": 4, "addition": 3, "rise": 2, "growth": 1, "improvement": 1, "increment": 1}
golds = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(1, 6), min_size=1)


def test_the_thesis_worked_example():
    ranking = ["increment", "gain", "addition", "growth"]
    assert gap(ranking, INCREASE, [2, 2, 2, 1]) == pytest.approx(225 / 344)


@given(golds, st.permutations("abcdefghij"))
def test_gap_is_one_for_the_gold_order_and_no_more_for_any_other(gold, words):
    assert gap(sorted(gold, key=gold.get, reverse=True), gold) == pytest.approx(1)
    assert 0 < gap(words, gold) <= 1 + 1e-9
    assert gap(words, gold, range(10, 0, -1)) == pytest.approx(gap(words, gold))


@given(golds, st.permutations("abcdefghij"))
def test_the_order_within_a_tie_decides_nothing(gold, words):
    assert gap(words, gold, [1] * 10) == gap(sorted(words), gold, [1] * 10)


def lesk(cli, path, context, *more):
    options = "--protocol", "thesis", "--method", "lesk", "--only", "wordnet", "--context", context
    return cli.json("eval", "coinco", path, *options, *more)


def test_the_worked_example_from_the_corpus_file(cli, sources):
    # Its neighbours are found by document and number, wherever they stand in the file.
    report = lesk(cli, sources / "coinco", 3, "--split", "dev")
    assert (report["instances"], report["answered"]) == (2, 1)
    assert report["by_pos"]["n"]["gap"] == pytest.approx(100 * 225 / 344, abs=1e-3)
    assert report["metrics"]["gap"] == pytest.approx(50 * 225 / 344, abs=1e-3)
    assert "method:lesk|context:3|sources:wordnet" in report["signature"]


@pytest.mark.parametrize(("context", "published"), [(1, 1.046), (3, 1.717), (5, 2.083)])
def test_the_thesis_reproduces(english_cli, real, context, published):
    report = lesk(english_cli, real("coinco"), context)
    assert report["instances"] == 15629
    assert report["metrics"]["gap"] == pytest.approx(published, abs=0.4)


@pytest.mark.parametrize(
    "content",
    [
        b"a,b\n1,2\n",
        b"<corpus><text/></corpus>",
        b"<document><sent/></document>",
        b'<!DOCTYPE d [<!ENTITY e "x">]><document><sent>&e;</sent></document>',
    ],
)
def test_a_file_that_is_not_coinco_gets_one_line(cli, tmp_path, content):
    (tmp_path / "other.xml").write_bytes(content)
    assert "other.xml is not CoInCo" in cli.error("eval", "coinco", tmp_path / "other.xml")


def test_the_order_of_attributes_does_not_matter(sources, tmp_path):
    corpus = sources / "coinco" / "coinco.xml.gz"
    root = etree.fromstring(gzip.decompress(corpus.read_bytes()))
    (tmp_path / "coinco.xml").write_bytes(etree.tostring(root, method="c14n"))
    assert b'<subst freq="' in (tmp_path / "coinco.xml").read_bytes()
    golds = [[item.gold for item in read_coinco(path).items] for path in (corpus, tmp_path)]
    assert golds[0] == golds[1]


def test_a_cut_off_or_absent_corpus_gets_one_line(cli, sources, tmp_path):
    assert "inlieu fetch coinco" in cli.error("eval", "coinco", tmp_path)
    whole = gzip.decompress((sources / "coinco" / "coinco.xml.gz").read_bytes())
    (tmp_path / "coinco.xml.gz").write_bytes(gzip.compress(whole)[:-40])
    assert "is not CoInCo" in cli.error("eval", "coinco", tmp_path)


def test_semeval_measures():
    gold = {"smart": 3, "well-lit": 1}
    assert semeval(["well lit", "dim", "smart"], gold) == (1, 0.25, 1, True, False, True)
    assert semeval(["a"], {"a": 2, "b": 2})[3:] == (False, False, False)  # a tie has no mode
    assert semeval(["a"], {"a": 1})[0] == 0  # one response is too few


@pytest.mark.parametrize(
    ("words", "gold", "expected"),
    [
        (["well-lit"], {"well-lit": 3, "dim": 1}, (0.75, 0.75, True, False, False)),
        (["dim", "give-up"], {"give up": 3, "dim": 1}, (0.25, 1, True, False, True)),
        (["non-stop"], {"nonstop": 2}, (1, 1, True, True, True)),
        (["oclock"], {"o'clock": 2}, (1, 1, True, True, True)),
        (["edge"], {"sharpness": 3, "edge": 2}, (1, 1, True, True, True)),
        (["ten"], {"x": 3, "ten": 1}, (1, 1, True, True, True)),
        ([*"abcdefghij", "late"], {"late": 2}, (0, 0, True, False, False)),
    ],
)
def test_the_slips_of_semevals_scorer(words, gold, expected):
    assert semeval(words, gold) == (1, *expected)


@pytest.fixture
def ls07(tmp_path):
    (tmp_path / "lexsub_trial.xml").write_bytes(
        b'<corpus><lexelt item="bank.n"><instance id="1">\n<context>A &#8221 ;\xff river <head>bank</head> .'
        b'</context></instance></lexelt><lexelt item="bank.n.v"><instance id="2"><context>We <head>banked'
        b'</head> it</context></instance><instance id="3"><context>no <head>bank</head></context></instance>'
    )
    (tmp_path / "gold.trial").write_text(
        "bank.n 1 :: shore 3;river  side 1;pn 1;\r\n\r\nbank.n.v 2 :: deposit 2;\r\n"
    )
    return tmp_path


def test_ls07_as_it_is_published(cli, ls07):
    metrics = cli.json("eval", "ls07", ls07, "--method", "extended-lesk")["metrics"]
    assert (metrics["p@1"], metrics["r@10"], metrics["oot"], metrics["oot_mode"]) == (
        50,
        75,
        87.5,
        100,
    )


def test_another_systems_answers_need_no_bundle(bare, ls07):
    (ls07 / "a.txt").write_text("bank.n 1 ::: shore;river side\n")
    (ls07 / "b.jsonl").write_text(
        '{"id": 1, "substitutes": [{"lemma": "shore", "score": 1}, {"lemma": "deposit", "score": 1}]}\n'
    )
    report = bare.json("eval", "ls07", ls07, "--predictions", ls07 / "a.txt")
    assert (report["instances"], report["answered"], report["metrics"]["best"]) == (2, 1, 37.5)
    both = "--predictions", ls07 / "a.txt", "--against", ls07 / "b.jsonl"
    report = bare.json("eval", "ls07", ls07, "--protocol", "ranking", *both)
    assert report["metrics"]["gap"] == 50
    assert report["against"]["metrics"]["gap"]["difference"] == 25  # b's tie goes to "deposit"
    (ls07 / "a.txt").write_text("bank.n 9 :: shore\n")
    assert "line 1: the id '9' is not in" in bare.error(
        "eval", "ls07", ls07, "--predictions", ls07 / "a.txt"
    )


def test_an_answer_to_an_item_without_gold_is_ignored(bare, ls07):
    (ls07 / "a.txt").write_text("bank.n 1 :: shore\nbank.n.v 3 :: deposit\n")
    report = bare.json("eval", "ls07", ls07, "--predictions", ls07 / "a.txt")
    assert (report["instances"], report["answered"]) == (2, 1)


def test_swords(bare, tmp_path):
    labels = {"shore": "TTF", "edge": "TFFU", "vault": "FFF"}
    names = {"T": "TRUE", "F": "FALSE", "U": "UNSURE"}
    data = {
        "contexts": {"c": {"context": "The bank"}},
        "targets": {"t": {"context_id": "c", "target": "bank", "offset": 4, "pos": "NOUN"}},
        "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
        "substitute_labels": {
            word: [names[vote] for vote in votes] for word, votes in labels.items()
        },
    }
    (tmp_path / "swords_dev.json").write_text(json.dumps(data))
    (tmp_path / "p.jsonl").write_text('{"id": "t", "substitutes": ["unjudged", "shore", "vault"]}')
    metrics = bare.json("eval", "swords", tmp_path, "--predictions", tmp_path / "p.jsonl")[
        "metrics"
    ]
    assert list(metrics.values()) == pytest.approx([200 / 3, 50, 50, 40], abs=1e-3)


def test_a_random_order_on_the_ranking_protocol(english_cli, real):
    report = english_cli.json(
        "eval", "coinco", real("coinco"), "--protocol", "ranking", "--method", "random"
    )
    assert report["instances"] == 15365
    assert report["metrics"]["gap"] == pytest.approx(33.8, abs=0.3)
    low, high = report["intervals"]["gap"]
    assert low < report["metrics"]["gap"] < high


def test_gold_and_pools_are_melamuds(real, samples):
    """But for this: his files write "," for ";" and "<UNK>" for "façade", and misplace the lemma "."."""

    def lines(name):
        return (
            gzip.decompress((samples / "melamud" / name).read_bytes())
            .decode("latin-1")
            .strip()
            .split("\n")
        )

    items = [item for item in read_coinco(real("coinco")).items if not item.problematic]
    gold = dict(map(semeval_line, lines("coinco_all.no_problematic.gold.gz")))
    assert gold.keys() == {item.id for item in items}
    differing = [
        item for item in items if {f"{w} {n}" for w, n in item.gold.items()} != set(gold[item.id])
    ]
    assert [";" in "".join(item.gold) for item in differing] == [True] * 3

    rows = (line.split("::") for line in lines("coinco.no_problematic.candidates.gz"))
    theirs = {
        name[:-1] + name[-1].replace("J", "A").lower(): sorted(words.split(";"))
        for name, words in rows
    }
    ours = pools(items)
    names = {name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)}
    assert names == {item.group for item in differing} | {"façade.n", "<UNK>.n", "..n", "."}


def test_all_words_wsd(cli, tmp_path):
    words = [("t0", "bank"), ("t1", "bank"), ("t2", "blorf")]
    sentences = "".join(
        f'<sentence><wf>The</wf><instance id="{id}" lemma="{word}" pos="NOUN">{word}s</instance></sentence>'
        for id, word in words
    )
    (tmp_path / "set.data.xml").write_text(f"<corpus><text>{sentences}</text></corpus>")
    assert "set.gold.key.txt" in cli.error("eval", "wsd", tmp_path)
    (tmp_path / "set.gold.key.txt").write_text(
        "t0 x bank%1:00:00::\nt1 bank%1:00:01::\nt2 blorf%1:00:00::\n"
    )
    report = cli.json("eval", "wsd", tmp_path, "--method", "first-sense")
    assert report["metrics"] == pytest.approx(
        {"precision": 50, "recall": 100 / 3, "f1": 40}, abs=1e-3
    )


def test_first_sense_on_senseval_2(english_cli, real):
    report = english_cli.json("eval", "wsd", real("wsd") / "senseval2", "--method", "first-sense")
    assert (report["instances"], round(report["metrics"]["f1"], 1)) == (2282, 66.8)
