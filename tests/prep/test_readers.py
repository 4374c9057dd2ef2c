import gzip
import json
import shutil

import pytest
from ccmt_prep.config import load_config
from ccmt_prep.ledger import Ledger
from ccmt_prep.loading import load_corpus, load_test
from helpers import write

from fairseq_ccmt.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(entry, files=None, as_test=False):
        for name, text in (files or {}).items():
            data = text.encode()
            (tmp_path / name).write_bytes(
                gzip.compress(data) if ".gz" in name else data
            )
        lines = ["target: en", "out: out", f"corpora: {{c: {{{entry}}}}}"]
        lines += [f"tests: {{t: {{{entry}}}}}"] if as_test else []
        config = load_config(write(tmp_path / "config.yaml", *lines))
        if as_test:
            return load_test(config.tests[0])
        return load_corpus(config.corpora[0], Ledger())

    return read


def brief(pairs):
    return [(p.task, p.source, *p.targets, p.grade) for p in pairs]


MOSES = "reader: moses, path: n, source: es"
TSV = "reader: tsv, path: n, source: es"
JSONL = "reader: jsonl, path: n, source: es"
RECORD = {"source": "Hola amigo.", "target": "Hi, friend.", "grade": 4}


@pytest.mark.parametrize(
    ("entry", "files"),
    [
        (MOSES, {"n.es.gz": "\ufeff<4> Hola\ramigo.\r\n", "n.en": "Hi, friend."}),
        (MOSES, {"n.es": "Hola amigo.\n", "n.en": "Hi, friend.\n", "n.grades": "4\n"}),
        (MOSES + ", grades: 4", {"n.es": "Hola amigo.\n\n", "n.en": "Hi, friend.\n\n"}),
        (TSV, {"n.gz": "Hola amigo.\tHi, friend.\t4\n"}),
        (TSV, {"n": "Pairs\n\nGrade;Target;Source\n4,0;Hi, friend.;Hola amigo.\n;;\n"}),
        (
            TSV + ", columns: {source: Español, target: In English}",
            {"n": 'español,in english,grade\nHola amigo.,"Hi, friend.",4\n'},
        ),
        (JSONL, {"n": f"\n{json.dumps(RECORD)}\n"}),
    ],
)
def test_every_layout_gives_the_same_pair(read, entry, files):
    assert brief(read(entry, files)) == [
        ("controlled", "Hola amigo.", "Hi, friend.", 4)
    ]


@pytest.mark.parametrize(
    ("options", "task", "grade"),
    [
        ("", "translate", None),
        (", grades: ari", "controlled", 5),
        (", task: controlled", "controlled", 5),
        (", task: translate, grades: ari", "translate", 5),
        (", task: translate, grades: ari, untagged: 1", "translate", None),
    ],
)
def test_where_task_and_grade_come_from(read, options, task, grade):
    [pair] = read(
        MOSES + options, {"n.es": "No está.", "n.en": "My mother-in-law isn't here."}
    )
    assert (pair.task, pair.grade) == (task, grade)


def test_unused_columns_are_named(read, caplog):
    read(TSV, {"n": "source,target,target grade\nHola.,Hi.,9\n"})
    assert "not used: target_grade" in caplog.text


def test_nearest_gives_low_grades_to_the_easiest_version(read):
    hard = "Considerable precipitation is anticipated throughout Thursday number {}."
    easy = "Expect heavy showers during Thursday number {}."  # grade 9
    rows = (f"{hard}\t{easy}".replace("{}", str(i)) for i in range(10, 99))
    grades = {True: set(), False: set()}
    for pair in read(
        "reader: tsv, path: n, source: en, grades: nearest", {"n": "\n".join(rows)}
    ):
        grades[pair.targets == (pair.source,)].add(pair.grade)
    assert grades == {True: {11, 12}, False: set(range(2, 11))}


def test_silver_by_splitting_clauses(read):
    whole = "The shop was closed on Monday, but we found a market nearby."
    files = {
        "n.es": "Uno.\nDos.\n",
        "n.en": f"{whole}\nWe bought figs, dates, and the last red apples.\n",
    }
    [pair] = read(MOSES + ", silver: clauses", files)
    assert pair.targets == (
        "The shop was closed on Monday. But we found a market nearby.",
    )
    assert (pair.task, pair.pseudo_source) == ("controlled", whole)


@pytest.mark.skipif(not shutil.which("apertium"), reason="Apertium is not installed")
def test_silver_by_translating_sources(read):
    files = {"n": "the red\tRed\nhouse [is] $5 ^ big\tBig\nThe cat sleeps.\tIt naps.\n"}
    pairs = read(TSV + ", silver: apertium", files)
    assert [p.source.split()[-1] for p in pairs[:2]] == ["rojo", "grande"]
    assert "gato" in pairs[2].source
    assert (pairs[2].task, pairs[2].pseudo_source) == ("controlled", "The cat sleeps.")


def test_silver_without_apertium_says_what_to_install(read, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=r"config\.yaml, line 3: this needs Apertium"):
        read(TSV + ", silver: apertium", {"n": "Hard.\tEasy.\n"})


def test_several_references(read):
    files = {
        "a.orig": "Hard.",
        "a.simp.10": "Ten.",
        "a.simp.2.gz": "Two.",
        "a.simp.0": "One.",
    }
    entry = "reader: asset, path: a, grades: 3"
    assert [p.targets for p in read(entry, files)] == [("One.",), ("Two.",), ("Ten.",)]
    [test] = read(entry, as_test=True)
    assert (test.targets, test.pseudo_source) == (("One.", "Two.", "Ten."), "Hard.")


def test_wikisplit_is_detokenised(read):
    line = "Ann 's well - known dog ( Rex ) did n't go .\t"
    line += "'' Rex '' is a dog . <::::> He stayed ."
    [pair] = read("reader: wikisplit, path: n", {"n": line})
    assert pair.source == "Ann's well-known dog (Rex) didn't go."
    assert pair.targets == ('"Rex" is a dog. He stayed.',)


TICO = {
    "simpletico19.dev.es.csv": "stringID,original,simplification\nD_1:2,Dos largo,Dos\nD_1:1,Uno largo,Uno\n",  # noqa: E501
    "simpletico19.dev.en.csv": "stringID,original,simplification\nD_1:1,One long,One\nD_1:2,Two long,Two\nD_1:1,One long,Again\n",  # noqa: E501
}


def test_simple_tico19_joins_by_id(read):
    pairs = read("reader: simple-tico19, path: ., source: es", TICO)
    assert [(p.source, *p.targets, p.pseudo_source, p.document) for p in pairs] == [
        ("Uno largo", "One", "One long", "D_1"),
        ("Dos largo", "Two", "Two long", "D_1"),
    ]
    assert pairs[0].task == "controlled"
    plain = read("reader: simple-tico19, path: ., source: es, to: original")
    assert brief(plain)[0] == ("translate", "Uno largo", "One long", None)


@pytest.mark.parametrize(
    ("entry", "rows", "references"),
    [
        ("simple-tico19, source: es, path: DATA/test/simple-tico19", 2100, 1),
        ("asset, path: DATA/test/asset/dataset/asset.test", 359, 10),
        (
            "turkcorpus, path: DATA/simplification/turkcorpus/tune.truecase.detok",
            2000,
            8,
        ),
        ("wikisplit, path: DATA/simplification/wiki-split/tune.tsv", 5000, 1),
        ("moses, source: es, path: DATA/mt/NTREX/NTREX.en-es", 1997, 1),
    ],
)
def test_public_corpora(read, shared_data, tmp_path, entry, rows, references):
    (tmp_path / "DATA").symlink_to(shared_data)
    pairs = read(f"grades: none, reader: {entry}", as_test=True)
    assert (len(pairs), len(pairs[0].targets)) == (rows, references)


@pytest.mark.parametrize(
    ("entry", "files", "message"),
    [
        (
            MOSES,
            {"n.es": "a\nb\n", "n.en": "a\n"},
            r"n.es, line 2: unequal .*n.en has 1",
        ),
        (MOSES, {"n.es": "a\n"}, "n.en: cannot be read: No such file"),
        (
            MOSES,
            {"n.es": "", "n.en": ""},
            "config.yaml, line 3: the corpus 'c' is empty",
        ),
        (
            MOSES,
            {"n.es": "a", "n.en": "a", "n.grades": "1"},
            "n.grades, line 1: grade '1'",
        ),
        (TSV, {"n": "a\tb\t4\nc\td\t13\n"}, "n, line 2: grade '13' is not"),
        (TSV, {"n": "a\tb\t4\nc\td\n"}, "n, line 2: no grade"),
        (TSV, {"n": "Spanish\tEnglish\na\tb\n"}, "n, line 1: this looks like a header"),
        (JSONL + ", columns: {grade: lvl}", {"n": json.dumps(RECORD)}, "has no 'lvl'"),
        (TSV, {"n": "source\ttarget\n"}, "the corpus 'c' is empty"),
        (
            JSONL,
            {"n": '{"source": "a", "target": "b"}\n{"source"'},
            "n, line 2: not JSON",
        ),
        (JSONL, {"n": '{"source": "a"}'}, "n, line 1: the object has no 'target'"),
        (JSONL, {"n": '{"source": {}, "target": "b"}'}, "n, line 1: expected text"),
        ("reader: wikisplit, path: n", {"n": "a b\n"}, "n, line 1: 1 tab-separated"),
        ("reader: asset, path: n", {"n.orig": "a"}, "n.simp.0: no such file"),
        (
            "reader: simple-tico19, path: ., source: es",
            {
                name: text.replace("D_1:2,Two", "D_1:3,Two")
                for name, text in TICO.items()
            },
            "dev.es.csv, line 2: id D_1:2 is not in",
        ),
    ],
)
def test_bad_corpora(read, entry, files, message):
    with pytest.raises(InputError, match=message):
        read(entry, files)


def test_a_test_set_loses_no_line(read):
    with pytest.raises(
        InputError, match="n, line 2: a test set cannot have a pair with"
    ):
        read(TSV, {"n": "a\tb\nc\t\n"}, as_test=True)
