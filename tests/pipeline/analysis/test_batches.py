"""A store is counted a batch at a time, and a player may be missing from some batches."""

from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

from sidepot import Filters, Store
from sidepot.store.reader import Tables

SAMPLE = Path(__file__).parents[3] / "data/sample"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("store"))
    store.import_files(sorted(SAMPLE.iterdir())[:6], jobs=1)
    return store


def test_small_batches_give_the_same_answers(store, monkeypatch, tmp_path):
    rare = Filters(player=store.stats().sort("hands", "player")["player"][0])

    def answers():
        report = store.report(tmp_path / "report.html", rare)
        store.export(tmp_path / "players.csv", rare, table="players")
        rows = (tmp_path / "players.csv").read_text(encoding="utf-8")
        return store.stats(rare), store.hands(rare, stat="vpip", chances=True), report.hands, rows

    whole = answers()
    batches = Tables.batches
    monkeypatch.setattr(Tables, "batches", lambda tables, hands=0: batches(tables, 200))
    parted = answers()
    assert_frame_equal(parted[0], whole[0])
    assert_frame_equal(parted[1], whole[1])
    assert parted[2:] == whole[2:]
    assert whole[2] > 0
