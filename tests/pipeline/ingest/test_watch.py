import signal
import sys

import pytest

from sidepot.api import Store
from sidepot.ingest import watching
from sidepot_parsers.errors import SidepotError
from tests.stores import HAND, assert_whole, column, cut_off, hand, hands, start_sidepot, write


@pytest.fixture
def passes(tmp_path, monkeypatch):
    """A watch that looks again whenever it is asked to."""
    monkeypatch.setattr(watching, "_changes", lambda *_: iter(lambda: None, 0))
    (tmp_path / "room").mkdir()
    return Store(tmp_path / "store").watch(tmp_path / "room")


def test_a_hand_written_in_pieces_is_never_rejected_and_ends_whole(passes, tmp_path):
    store = Store(tmp_path / "store")
    for length in [*range(1, len(HAND), 37), len(HAND)]:
        write(tmp_path / "room" / "a.txt", hand(1), hand(222)[:length])
        result = next(passes)
        assert (result.rejections, result.conflicts) == ([], []), length
        assert set(column(store, "hands", "verdict")) <= {"ok"}, length
    assert column(store, "texts", "text") == [hand(n).rstrip() + "\n" for n in (1, 222)]
    assert column(store, "findings", "code") == []
    assert_whole(store)


def test_a_hand_that_stays_cut_off_is_reported_once(passes, tmp_path, monkeypatch):
    write(tmp_path / "room" / "a.txt", cut_off(1))
    assert next(passes).found == 0
    monkeypatch.setattr(watching, "_QUIET_SECONDS", -1)
    assert [next(passes).rejected, next(passes).rejected] == [1, 0]


def test_a_long_watch_does_not_litter_the_store(passes, tmp_path):
    for count in range(1, 24):
        write(tmp_path / "room" / "a.txt", hands(range(count)))
        assert next(passes).imported == 1
    assert len(list((tmp_path / "store" / "hands").iterdir())) == 3


def test_stdin_cannot_be_watched(tmp_path):
    with pytest.raises(SidepotError, match="only files and folders"):
        next(Store(tmp_path).watch("-"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_the_command_follows_a_folder_until_ctrl_c(tmp_path):
    write(tmp_path / "room" / "a.txt", hand(1), cut_off(2))
    arguments = ("import", tmp_path / "room", "--watch", "--json", "--store", tmp_path / "store")
    with start_sidepot(*arguments) as process:
        try:
            assert '"imported": 1,' in process.stdout.readline()
            write(tmp_path / "room" / "a.txt", hands([1, 2]))
            assert '"imported": 1,' in process.stdout.readline()
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0
    assert column(Store(tmp_path / "store"), "hands", "hand_id") == ["1", "2"]
