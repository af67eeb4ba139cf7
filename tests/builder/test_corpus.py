import math
import random
import subprocess
import sys
import time
from importlib.util import find_spec

import numpy as np
import pytest
from scipy import sparse

import inlieu
from inlieu.text.dependencies import PARSER
from inlieu_builder.corpus.lin import similarities
from inlieu_builder.corpus.prevalence import contributions
from inlieu_builder.corpus.similarity import jcn
from inlieu_builder.corpus.thesaurus import read_thesaurus

needs_parser = pytest.mark.skipif(
    not find_spec(PARSER), reason=f"spaCy's {PARSER} is not installed"
)
# In this corpus a bank is what is walked along and flooded, as a shore or a river is.
OBJECTS = {
    "flood": "bank shore river",
    "walk": "bank shore",
    "spend": "money cash",
    "found": "firm company",
}


def conllu(times):
    pairs = [(verb, noun) for verb, nouns in OBJECTS.items() for noun in nouns.split()] * times
    return "".join(
        f"# a comment\n1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n"
        f"2\t{noun}s\t{noun}\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"
        for verb, noun in pairs
    )


@pytest.fixture(scope="module")
def thesaurus(bare, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "text.conllu").write_text("\ufeff" + conllu(300), "utf-8", newline="\r\n")
    bare("thesaurus", folder / "text.conllu", "-o", folder / "rivers.thesaurus", "-j", 1)
    assert {path.name for path in folder.iterdir()} == {"text.conllu", "rivers.thesaurus"}
    return folder / "rivers.thesaurus"


def test_the_star_table_of_the_slides():
    wnss = [
        [0.42, 0.53, 0.02, 0.01],
        [0.01, 0.01, 0.68, 0.1],
        [0, 0, 0.02, 0.78],
        [0.03, 0.03, 0.21, 0.01],
    ]
    scores = contributions(np.array([0.22, 0.12, 0.08, 0.03]), np.array(wnss)).sum(1)
    assert scores == pytest.approx([0.3145, 0.0687, 0.0277, 0.0391], abs=5e-5)


def test_lins_similarity_is_its_formula():
    draw = random.Random(0).random
    rows = [[draw() * (draw() < 0.5) for _ in range(12)] for _ in range(6)]
    expected = [
        [sum(x + y for x, y in zip(a, b) if x and y) / (sum(a) + sum(b)) for b in rows]
        for a in rows
    ]
    assert similarities(sparse.csr_array(rows), slice(0, 6)) == pytest.approx(np.array(expected))


def test_jcn():
    above = sparse.csr_array(
        np.array([[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1]], "f")
    )
    assert jcn(above, np.array([16, 8, 2, 4.0]))([2], [3, 0]) == pytest.approx(
        np.full((1, 2), 1 / math.log(8))
    )


def test_weights_and_neighbours(thesaurus):
    bank = read_thesaurus(thesaurus, features=True)["bank", "n"]
    flood, walk = math.log((1 / 2) / (3 / 9)), math.log((1 / 2) / (2 / 9))
    assert dict(zip(bank.features, bank.information)) == pytest.approx(
        {"object' flood v": flood, "object' walk v": walk}
    )
    assert (bank.occurrences, bank.neighbours) == (600, ["shore", "river"])
    assert bank.similarities == pytest.approx(
        [1, (flood + math.log(3)) / (flood + walk + math.log(3))]
    )


@pytest.mark.parametrize("how", [("lesk",), ("jcn", "--counts", "corpus")])
def test_predominant(cli, thesaurus, how):
    best, other = cli.json("predominant", "banks", "--thesaurus", thesaurus, "--similarity", *how)
    assert (best["id"], best["neighbours"][0]) == ("wordnet:bank%1:00:01::", "shore")
    assert best["score"] > other["score"]


def test_lins_own_files(tmp_path):
    (tmp_path / "simN.lsp").write_text(
        '(bank (desc 500.5) (sims\nshore\t0.3\n"river side"\t0.2\n))\n'
    )
    row = read_thesaurus(tmp_path)["bank", "n"]
    assert (row.neighbours, row.similarities) == (["shore", "river side"], [0.3, 0.2])


def test_semcor_and_its_random_baseline(cli, sources, thesaurus):
    report = cli.json(
        "eval", "semcor", sources / "semcor", "--thesaurus", thesaurus, "--similarity", "lesk"
    )
    assert report["instances"] == 1
    assert report["metrics"] == {
        "ps_acc": 100,
        "wsd_sc": 80,
        "random_ps_acc": 50,
        "random_wsd_sc": 50,
        "coverage": 100,
    }


@pytest.mark.parametrize("recipe", ["default", "dictionary"])
def test_a_domain_moves_priors_as_far_as_it_has_evidence(
    bare, sources, thesaurus, tiny, tmp_path, recipe
):
    def tuned(domain):
        bare(
            "build",
            "--sources",
            sources,
            "--recipe",
            recipe,
            "--domain",
            domain,
            "-o",
            tmp_path / domain.stem,
        )
        return (
            inlieu.load(tmp_path / domain.stem)
            .suggest("bank", "bank", pos="n")[0]
            .sense.synonyms[0]
        )

    (tmp_path / "little.conllu").write_text(conllu(2))
    bare(
        "thesaurus",
        tmp_path / "little.conllu",
        "-o",
        tmp_path / "little.thesaurus",
        "--min-count",
        1,
        "-j",
        1,
    )
    assert tuned(thesaurus) == "shore"
    assert tuned(tmp_path / "little.thesaurus") == "lender"


@needs_parser
def test_from_raw_text_to_thater(bare, sources, tmp_path):
    (tmp_path / "texts").mkdir()
    sentences = (
        "They fished along the {}. The flood covered the {}.",
        "They founded a {}. She sued the {}.",
    )
    for name, frame, nouns in ("a", sentences[0], "bank shore"), ("b", sentences[1], "bank lender"):
        text = (
            " ".join(frame.format(noun, noun) for noun in nouns.split())
            + " He spent money. Dogs chase cats."
        )
        (tmp_path / "texts" / f"{name}.txt").write_text(text)
    bare("thesaurus", tmp_path / "texts", "-o", tmp_path / "t", "--min-count", 1, "-j", 1)
    bare(
        "build",
        "--sources",
        sources,
        "--recipe",
        "dictionary",
        "--syntax",
        tmp_path / "t",
        "-o",
        tmp_path / "b",
    )
    lexicon = inlieu.load(tmp_path / "b")
    for text, best in ("We sued the bank.", "lender"), ("Water covered the bank.", "shore"):
        assert lexicon.rank(text, "bank", ["lender", "shore"], method="thater")[0].lemma == best


def test_a_cluster_gives_the_same_thesaurus(bare, thesaurus, tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        bare(
            "thesaurus",
            thesaurus.with_name("text.conllu"),
            "-o",
            tmp_path / "t",
            "--scheduler",
            cluster.scheduler_address,
        )
    assert read_thesaurus(tmp_path / "t", features=True) == read_thesaurus(thesaurus, features=True)


def test_a_killed_run_resumes(bare, tmp_path):
    (tmp_path / "corpus").mkdir()
    for number in range(8):
        (tmp_path / "corpus" / f"{number}.conllu").write_text(conllu(1400 + number))
    command = (
        "thesaurus",
        tmp_path / "corpus",
        "-o",
        tmp_path / "t",
        "--shards",
        tmp_path / "shards",
        "-j",
        "1",
    )
    with subprocess.Popen([sys.executable, "-m", "inlieu", *command]) as run:
        while not list(tmp_path.glob("shards/*.parquet")):
            assert run.poll() is None
            time.sleep(0.002)
        run.kill()
    done = {path: path.stat().st_mtime_ns for path in tmp_path.glob("shards/*.parquet")}
    assert not (tmp_path / "t").exists()
    bare(*command)
    assert done == {path: path.stat().st_mtime_ns for path in done}
    assert read_thesaurus(tmp_path / "t")["river", "n"].occurrences == sum(range(1400, 1408))


def test_bad_input_gets_one_line(bare, cli, tmp_path):
    (tmp_path / "bad.conllu").write_text("1\tgo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n2 broken\n")
    assert "bad.conllu, line 2" in bare.error(
        "thesaurus", tmp_path / "bad.conllu", "-o", tmp_path / "t", "-j", 1
    )
    assert "not a whole thesaurus" in cli.error(
        "predominant", "bank", "--thesaurus", tmp_path / "bad.conllu"
    )
    assert "--syntax THESAURUS" in cli.error("suggest", "a bank", "bank", "--method", "thater")
