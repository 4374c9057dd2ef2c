import gzip

import pytest

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.text.files import read_lines
from fairseq_ccmt.text.tables import read_table


@pytest.fixture
def saved(tmp_path):
    def save(data, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        ("Hola\ramigo.\nAdiós.\n", ["Hola amigo.", "Adiós."]),
        ("\ufeffa\r\nb\r\n", ["a", "b"]),
        ("a\n\n\ufeffb", ["a", "", "b"]),
        ("a\u2028b\x85c\x0cd\n", ["a\u2028b\x85c\x0cd"]),
        ("\n", [""]),
        ("", []),
    ],
)
def test_lines(saved, data, lines):
    assert read_lines(saved(data)) == lines
    assert read_lines(saved(gzip.compress(data.encode()), "file.gz")) == lines


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("uno\nadiós\n".encode("cp1252"), "a.txt", "a.txt, line 2: not UTF-8"),
        ("uno\n".encode("utf-16"), "a.txt", "a.txt, line 1: not UTF-8"),
        ("uno\n".encode("utf-16-le"), "a.txt", "a.txt, line 1: holds a NUL"),
        (b"uno\rdos\r", "a.txt", "a.txt, line 1: lines end in a bare carriage"),
        (gzip.compress(b"uno\n" * 99)[:-9], "a.gz", "a.gz: cannot be read"),
        (b"plain", "a.gz", "a.gz: cannot be read"),
    ],
)
def test_unreadable_files_are_named(saved, data, name, message):
    with pytest.raises(InputError, match=message):
        read_lines(saved(data, name))


@pytest.mark.parametrize(
    "text",
    [
        'source\ttarget\nSí, ya.\t"Go!" he said.\n',
        '\ufeffSource \tTARGET\r\n"Sí, ya."\t"""Go!"" he said."\r\n',
        'source,target\n"Sí,\nya.","""Go!"" he said."',
        'My pairs;;\n;;\nsource;target;\n;;\nSí, ya.;"""Go!"" he said.";\n\n',
        'Sí, ya.\t"Go!" he said.\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, text):
    names = ["source", "target"]
    [(_, cells)] = read_table(saved(text), names, names)
    assert [cells[name] for name in names] == ["Sí, ya.", '"Go!" he said.']


def test_bare_quotes_do_not_join_rows(saved):
    rows = read_table(saved('"uno\tone\ndos"\ttwo\n'), ["a", "b"], ["a", "b"])
    assert rows == [(1, {"a": '"uno', "b": "one"}), (2, {"a": 'dos"', "b": "two"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n1,2,3\n", "line 3: 3 cells for the columns a, b"),
        ("a\tb\n1\n", "line 2: 1 cells"),
        ('a,b\n1,2\n"1,2\n3,4\n', "line 3: a cell is badly quoted"),
        ("a,b,a\n1,2,3\n", "line 1: two columns are named 'a'"),
        ("x,y\n1,2\n", "line 1: no header row with the columns a, b"),
    ],
)
def test_broken_tables(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(text), ["a", "b"])
