from ccmt_prep.ledger import Ledger
from ccmt_prep.splits import split, text_key
from hypothesis import given
from hypothesis import strategies as st

from fairseq_ccmt.corpus.pairs import Pair

ROWS = st.lists(
    st.tuples(
        st.sampled_from("ab"),
        st.sampled_from(
            ["Uno.", "uno", "Dos", "¿Dos?", "Tres", "Cuatro", "Cinco", "Seis"]
        ),
        st.sampled_from([None, None, "d1", "d2", "d3"]),
    )
)
SIZES = st.fixed_dictionaries(
    {s: st.sampled_from([0, 0.3, 2]) for s in ("valid", "test")}
)


def corpora_of(rows):
    corpora = {"a": [], "b": []}
    for line, (name, source, document) in enumerate(rows):
        corpora[name].append(
            Pair(source, ("x",), ("f", line), document=document, corpus=name)
        )
    return corpora


@given(ROWS, SIZES, SIZES, st.integers(0, 3))
def test_nothing_is_on_two_sides_and_nothing_vanishes(rows, a, b, seed):
    ledger = Ledger()
    subsets = split(corpora_of(rows), {"a": a, "b": b}, seed, ledger)
    homes = {}
    for name, pairs in subsets.items():
        for pair in pairs:
            for key in filter(None, (text_key(pair.source), pair.document)):
                assert homes.setdefault(key, name) == name
    kept = [pair.origin for pairs in subsets.values() for pair in pairs]
    dropped = [origin for origins in ledger.dropped.values() for origin in origins]
    assert sorted(line for _, line in kept + dropped) == list(range(len(rows)))


def test_sizes_are_shares_or_counts_and_follow_the_seed_alone():
    rows = [("a", f"line {i}", None) for i in range(100)]
    sizes = dict.fromkeys("ab", {"valid": 0.1, "test": 7})  # noqa: RUF024

    def held_out(rows, seed):
        subsets = split(corpora_of(rows), sizes, seed, Ledger())
        assert {k: len(v) for k, v in subsets.items()} == {
            "train": 83,
            "valid": 10,
            "test": 7,
        }
        return {pair.source for pair in subsets["valid"]}

    assert held_out(rows, 1) == held_out(rows[::-1], 1) != held_out(rows, 2)


def test_a_held_out_source_is_not_trained_on_in_the_other_language():
    spanish = [
        Pair(f"Uno {i}", ("x",), ("f", i), document=str(i), pseudo_source=f"One {i}")
        for i in range(4)
    ]
    english = [Pair(f"One {i}", ("x",), ("f", i)) for i in range(4)]
    sizes = {"a": {"valid": 1}, "b": {"valid": 0}}
    subsets = split({"a": spanish, "b": english}, sizes, 1, Ledger())
    [held_out] = subsets["valid"]
    assert len(subsets["train"]) == 6
    assert held_out.pseudo_source not in {pair.source for pair in subsets["train"]}
