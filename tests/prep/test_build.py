import pytest
from ccmt_prep import binarize
from ccmt_prep.build import build
from helpers import run, write

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.tasks.data_folder import DataFolder
from fairseq_ccmt.text.files import read_lines

CONFIG = """\
target: en
out: out
subwords: {size: 400}
max_length: 40
corpora:
  news: {reader: moses, path: news, source: es, task: translate, valid: 4}
  easy: {reader: tsv, path: easy.tsv, source: en, valid: 0}
tests:
  exam: {reader: tsv, path: exam.tsv, source: es}
"""


@pytest.fixture
def config(tmp_path):
    news = [(f"Hay {i} gatos.", f"There are {i} cats.") for i in range(20)]
    news += [
        news[19],
        ("", "Empty."),
        ("muy " * 50, "Long."),
        ("¡EL NIÑO LEE!", "Leak."),
    ]
    write(tmp_path / "news.es", *(source for source, _ in news))
    write(tmp_path / "news.en", *(target for _, target in news))
    write(tmp_path / "news.ids", *(min(i // 4, 4) for i in range(len(news))))
    write(
        tmp_path / "easy.tsv",
        "It is </s> enormous.\tIt is big.\t3",
        "X\tThe boy reads\t2",
    )
    write(
        tmp_path / "exam.tsv",
        "El niño lee.\tThe boy reads.\t2",
        "Él “ve” 5 µg.\tQuokka.\t9",
    )
    return write(tmp_path / "config.yaml", CONFIG)


def edit(config, old, new):
    assert old in CONFIG
    return write(config, CONFIG.replace(old, new))


def decoded(folder, subset):
    data = DataFolder(str(folder.path), None, None)
    sources, _ = data.load(subset, None)
    return [data.src_dict.string(sources[i]) for i in range(len(sources))]


def contents(folder):
    return {name: (folder.path / name).read_bytes() for name in folder.files}


def test_the_command_says_what_it_dropped_and_why(config, tmp_path):
    report = " ".join(run("ccmt-prep", "build", config).stdout.split())
    for row in (
        "train news translate es 16",
        "valid news translate es 4",
        "train easy simplify en 1",
        "exam exam controlled es 2",
        "easy 1 in the test set exam",
        "news 1 in the test set exam",
        "news 1 longer than 40 tokens",
        "news 1 repeated",
        "news 1 with an empty side",
    ):
        assert row in report
    dropped = read_lines(tmp_path / "out/dropped.txt")
    assert f"news: {tmp_path / 'news.es'}, line 22: with an empty side" in dropped
    assert len(dropped) == 5


def test_the_folder_keeps_raw_text_and_encodes_any_text(config):
    folder, _ = build(config)
    assert read_lines(folder.text_file("exam", "src")) == [
        "El niño lee.",
        "Él “ve” 5 µg.",
    ]
    assert read_lines(folder.text_file("exam", "ref0")) == ["The boy reads.", "Quokka."]
    assert read_lines(folder.text_file("exam", "grades")) == ["2", "9"]
    tag, _, text = decoded(folder, "exam")[1].partition(" ")
    assert (tag, folder.codec().decode(text)) == ("<9>", 'Él "ve" 5 µg.')
    numbers = [
        int(line.split()[1]) for line in read_lines(folder.text_file("valid", "src"))
    ]
    assert len({number // 4 for number in numbers}) == 1  # one whole document


def test_building_again_gives_the_same_bytes(config):
    assert contents(build(config)[0]) == contents(build(config)[0])


def test_whole_words_and_a_borrowed_vocabulary(config):
    words, _ = build(edit(config, "{size: 400}", "{type: none}"))
    assert decoded(words, "train")[-1] == "<3> It is < ￭/￭ s ￭> enormous ￭."
    write(config.with_name("easy.tsv"), "It is gigantic.\tIt is big.\t3")
    other, _ = build(
        edit(config, "out: out\nsubwords: {size: 400}", "out: b\nsubwords: {from: out}")
    )
    assert contents(other)["dict.src.txt"] == contents(words)["dict.src.txt"]
    assert decoded(other, "train")[-1] == "<3> It is <unk> ￭."


def test_a_failed_build_leaves_the_old_folder(config, monkeypatch):
    folder, _ = build(config)
    before, siblings = contents(folder), set(config.parent.iterdir())
    monkeypatch.setattr(binarize, "binarize", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        build(edit(config, "size: 400", "size: 350"))
    assert (contents(folder), set(config.parent.iterdir())) == (before, siblings)


def test_the_users_files_are_never_replaced(config):
    write(build(config)[0].path / "checkpoints/model.pt", "weights")
    with pytest.raises(InputError, match=r"would delete checkpoints/model\.pt"):
        build(config)
    with pytest.raises(InputError, match=r"would delete config\.yaml"):
        build(edit(config, "out: out", "out: ."))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "max_length",
            "max_lenght",
            "line 4: unknown key 'max_lenght' .* 'max_length'",
        ),
        ("valid: 0", "gardes: ari", "line 7: unknown key 'gardes' in 'easy'"),
        ("valid: 0", "grades: 13", "line 7: grades cannot be '13'"),
        ("valid: 0", "valid: lots", "line 7: valid must be a number"),
        (
            "target: en",
            "target: fr",
            "line 1: target cannot be 'fr'; choose from en, es",
        ),
        ("out: out\n", "", "line 1: the config needs 'out'"),
        ("  easy:", "  news:", "line 7: 'news' is given twice"),
        ("  exam:", "  valid:", "line 9: the name 'valid' is taken"),
        ("  exam:", "  ../x:", "line 9: a name has only"),
        ("task: translate", "task: simplify", "line 6: the task simplify does not go"),
        ("reader: moses", "reader: mosse", "line 6: reader cannot be 'mosse'"),
        ("{size: 400}", "{size: 400", "line 4: not valid YAML"),
        ("{size: 400}", "bpe", "line 3: 'subwords' must be a mapping"),
        ("size: 400", "size: 40", "line 3: subword size 40 is too small"),
        ("max_length: 40", "max_length: 1", "line 6: no pair of 'news' is left"),
    ],
)
def test_bad_configs(config, old, new, message):
    with pytest.raises(InputError, match=f"config.yaml, {message}"):
        build(edit(config, old, new))


def test_the_command_fails_without_a_traceback(config):
    config.with_name("news.es").write_bytes("Uno.\nAdiós.\n".encode("cp1252"))
    stderr = run("ccmt-prep", "build", config, ok=False).stderr
    assert stderr.splitlines()[-1].startswith(
        f"Error: {config.with_name('news.es')}, line 2: not UTF-8"
    )
    assert "Traceback" not in stderr
    assert not config.with_name("out").exists()
