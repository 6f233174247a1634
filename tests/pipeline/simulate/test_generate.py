import multiprocessing
import re

import pytest
from typer.testing import CliRunner

from sidepot.cli.app import app
from sidepot.simulate import history, schedule
from sidepot.simulate.generator import write_histories
from sidepot_parsers.errors import SidepotError


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def hand_ids(text):
    return re.findall(rb"PokerStars Hand #(\d+)", text)


def test_the_job_count_does_not_change_the_bytes(tmp_path):
    alone = write_histories(tmp_path / "alone", 1500, faults=2, jobs=1)
    pooled = write_histories(tmp_path / "pooled", 1500, faults=2, jobs=2)
    assert contents(tmp_path / "alone") == contents(tmp_path / "pooled")
    assert list(alone.values()) == list(pooled.values())


def test_seeds_share_no_hand_id():
    assert schedule.hand_ids(1, schedule.MOST_HANDS)[-1] < schedule.hand_ids(2, 1)[0]


def test_more_hands_extend_the_same_career(tmp_path):
    (short,) = write_histories(tmp_path / "short", 300, hands_per_file=1000)
    (long,) = write_histories(tmp_path / "long", 600, hands_per_file=1000)
    assert long.read_bytes().startswith(short.read_bytes())


def test_hands_per_file_only_cuts_the_stream(tmp_path):
    whole = write_histories(tmp_path / "whole", 300)
    cut = write_histories(tmp_path / "cut", 300, hands_per_file=70)
    assert [len(hand_ids(path.read_bytes())) for path in cut] == [70, 70, 70, 70, 20]
    whole_text, cut_text = (
        "".join(path.read_text("utf-8-sig") for path in files) for files in (whole, cut)
    )
    assert cut_text == whole_text


def test_millions_of_hands_have_distinct_file_names_that_windows_accepts():
    sessions = list(schedule.sessions(1, 2_000_000))
    names = {history.file_name(session).lower() for session in sessions}
    assert len(names) == len(sessions)
    assert not re.search(r'[<>:"/\\|?*]', "".join(names))


def test_an_existing_file_stops_everything_unless_overwriting(tmp_path):
    *earlier, last = write_histories(tmp_path, 30, hands_per_file=10)
    for path in earlier:
        path.unlink()
    last.write_bytes(b"mine")
    with pytest.raises(SidepotError, match="--overwrite"):
        write_histories(tmp_path, 30, hands_per_file=10)
    assert contents(tmp_path) == {last.name: b"mine"}
    write_histories(tmp_path, 30, hands_per_file=10, overwrite=True)
    assert len(hand_ids(last.read_bytes())) == 10


def test_impossible_requests_are_explained(tmp_path):
    with pytest.raises(SidepotError, match="cannot plant 3 faults in 2 hands"):
        write_histories(tmp_path, 2, faults=3)
    with pytest.raises(SidepotError, match="at most 100,000,000 hands"):
        write_histories(tmp_path, schedule.MOST_HANDS + 1)
    (tmp_path / "file").touch()
    with pytest.raises(SidepotError, match="cannot write"):
        write_histories(tmp_path / "file", 2)


def test_the_command_lists_what_it_planted(tmp_path):
    result = CliRunner().invoke(app, ["generate", str(tmp_path), "--hands", "1", "--faults", "1"])
    assert result.exit_code == 0
    assert ".txt: hand 900100000000: " in result.stdout
    assert "Wrote 1 hand in 1 file" in result.stdout


def test_a_dead_worker_ends_the_run_with_a_message(tmp_path):
    def kill_the_workers(hands):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(SidepotError, match="a worker process died"):
        write_histories(tmp_path, 20_000, jobs=2, advance=kill_the_workers)
