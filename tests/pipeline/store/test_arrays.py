import pytest

from sidepot.store.arrays import arrow_table


def stored(values):
    table = arrow_table("aliases", [(value, value) for value in values])
    table.validate(full=True)
    return table["person"].to_pylist()


@pytest.mark.parametrize("first", ["", "Bo", "long " * 40, None])
@pytest.mark.parametrize("rest", [[], ["", ""], ["Björk", "王", "🂡"], ["a\0b", "\0"], [None, "é"]])
def test_strings_come_back_as_they_were(first, rest):
    assert stored([first, *rest]) == [first, *rest]


def test_a_column_may_be_empty():
    assert stored([]) == []


def test_bytes_that_are_no_text_are_spelt_out():
    assert stored(["a\udcff", "b"]) == ["a\\udcff", "b"]
