import pytest
from helpers import ccmt, ccmt_score, write

SETS = {
    "asset": ("asset/dataset/asset.test", 10),
    "turkcorpus": ("turkcorpus/test.truecase.detok", 8),
}


@pytest.mark.parametrize(
    ("name", "system", "saris", "bleu"),
    [
        ("asset", "ACCESS", (40.1261, 46.3939, 43.8539), 75.39),
        ("asset", None, (20.7338, 20.7338, 20.4502), 92.56),
        ("turkcorpus", "ACCESS", (41.3810, 42.0722, 39.8655), 75.77),
        ("turkcorpus", None, (26.2912, 26.2912, 25.9092), 99.36),
    ],
)
def test_known_answers(shared_data, name, system, saris, bleu):
    """From EASSE, Xu et al.'s script and sacreBLEU."""
    stem, count = shared_data / "test" / SETS[name][0], SETS[name][1]
    outputs = shared_data / "test/easse-system-outputs/turkcorpus/test"
    args = ["--hyp", outputs / system if system else f"{stem}.orig"]
    args += ["--src", f"{stem}.orig", *(f"--ref={stem}.simp.{i}" for i in range(count))]
    for variant, expected in zip(("easse", "precision", "paper"), saris, strict=True):
        found = ccmt_score(*args, "--sari", variant, "--metrics", "sari")["sari"]
        assert found == pytest.approx(expected, abs=0.0001)
    assert ccmt_score(*args, "--metrics", "bleu")["bleu"] == pytest.approx(
        bleu, abs=0.005
    )


LINES = [f"The cat {'really ' * i}sat on the mat." for i in range(12)]


@pytest.fixture
def ref(tmp_path):
    return write(tmp_path / "ref", *LINES)


def test_a_bom_and_crlf_change_nothing(tmp_path, ref):
    hyp = tmp_path / "hyp"
    hyp.write_bytes("\r\n".join(LINES).encode("utf-8-sig"))
    result = ccmt_score("--hyp", hyp, "--ref", ref)
    assert [result[k] for k in ("bleu", "chrf", "pcc")] == pytest.approx([100, 100, 1])
    assert result["sari"] is None


def test_generated_output_is_put_back_in_order(tmp_path, ref):
    rows = sorted(range(12), key=str)  # 10 and 11 come before 2
    blocks = (
        f"S-{i}\tx\nD-{i}\t-0.1\t{LINES[i]}\nD-{i}\t-0.9\tSecond best." for i in rows
    )
    generated = write(tmp_path / "out", "a log line", *blocks)
    assert ccmt_score("--generated", generated, "--ref", ref)["bleu"] == pytest.approx(
        100
    )


def test_several_systems_and_grades(tmp_path, ref):
    other = write(tmp_path / "other", *LINES[::-1])
    grades = write(tmp_path / "grades", *["2"] * 11, "none")
    args = ["--hyp", ref, "--hyp", other, "--ref", ref, "--grades", grades]
    first, second = ccmt_score(*args)["systems"]
    assert (first["system"], second["system"]) == (str(ref), str(other))
    assert first["pcc"] > 0 > second["pcc"]
    assert first["at_or_below"] > second["at_or_below"]
    assert "100.00" in ccmt("score", *args).splitlines()[2]


@pytest.mark.parametrize(
    ("flag", "lines", "message"),
    [
        ("--ref", LINES[:5], "ref, line 6: unequal line counts: it has 12 lines, but"),
        ("--grades", ["4", "13"] * 6, "bad, line 2: grade '13' is not"),
        ("--src", ["El gato se sentó en la alfombra."] * 12, "bad: SARI's source must"),
        (
            "--hyp",
            ["▁The ▁c at"] * 12,
            "bad, line 1: '▁The ▁c at' is still in subwords",
        ),
        ("--generated", LINES, "bad: no D- lines"),
        ("--generated", ["D-0\t0\ta", "D-2\t0\tb"], "bad: no output for sentence 1"),
        (
            "--generated",
            ["D-0\t0\ta", "D-1\t0\tb"] * 2,
            "bad, line 3: sentence 0 occurs",
        ),
    ],
)
def test_bad_input(tmp_path, ref, flag, lines, message):
    bad = write(tmp_path / "bad", *lines)
    assert message in ccmt("score", "--hyp", ref, "--ref", ref, flag, bad, ok=False)


def test_missing_input_says_what_to_pass(ref):
    files = ["--hyp", ref, "--ref", ref]
    assert "--ref" in ccmt("score", "--hyp", ref, ok=False)
    assert "--src" in ccmt("score", *files, "--metrics", "sari", ok=False)
    assert "no metric 'blue'" in ccmt("score", *files, "--metrics", "blue", ok=False)
