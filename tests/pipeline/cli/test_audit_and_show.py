import csv
import io
import json

import pytest
from typer.testing import CliRunner

from sidepot import SidepotError
from sidepot.cli.app import app
from tests.stores import altered, cut_off, hand, write


def short_paid(number):
    """Bo gets $29 of the main pot's $30. Each hand has its own table."""
    text = hand(number).replace("collected $30", "collected $29").replace("won ($30)", "won ($29)")
    return text.replace("Vega", f"Vega {number}")


@pytest.fixture
def sidepot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, texts=()):
        if texts:
            run("import", write(tmp_path / "a.txt", *texts), "--jobs", 1)
        arguments = [*map(str, arguments), "--store", str(tmp_path / "store")]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def test_files_are_audited_without_a_store(sidepot, tmp_path):
    result = sidepot("audit", write(tmp_path / "a.txt", hand(1), short_paid(2), cut_off(3)))
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:2] == [
        "Audited 2 hands: 1 ok, 1 error, 0 unverified.",
        "Money in dispute: $1.00 in 1 hand.",
    ]
    assert "a.txt:53: error wrong_amount: hand 2\n  Bo is paid $29.00" in result.stdout
    assert "a.txt:76: hand 3 is cut off" in result.stderr
    assert "1 rejected" in result.stderr
    assert not (tmp_path / "store").exists()


def test_exit_codes(sidepot, tmp_path):
    assert sidepot("audit", texts=[hand(1), altered(1)]).exit_code == 0
    assert sidepot("audit", write(tmp_path / "b.txt", cut_off(2))).exit_code == 2
    assert sidepot("audit", "--severity", "note", texts=[short_paid(2)]).exit_code == 1
    assert sidepot("audit", "--verdict", "ok").exit_code == 0


def test_a_table_is_bounded_and_csv_and_json_are_not(sidepot):
    table = sidepot("audit", texts=map(short_paid, range(12))).stdout
    assert table.count("error wrong_amount:") == 10
    assert "... and 2 more" in table
    assert sidepot("audit", "--limit", 0).stdout.count("error wrong_amount:") == 12
    rows = list(csv.DictReader(io.StringIO(sidepot("audit", "--format", "csv").stdout)))
    assert [(row["expected"], row["actual"]) for row in rows] == [("30.00", "29.00")] * 12
    assert len(json.loads(sidepot("audit", "--format", "json").stdout)) == 12
    assert json.loads(sidepot("audit", "--format", "json", "--code", "odd_chip").stdout) == []


def test_pots(sidepot):
    lines = [
        line.split() for line in sidepot("audit", "--pots", texts=[hand(1)]).stdout.split("\n")
    ]
    assert ["a", "side", "pot", "1", "100.0%"] in lines
    assert json.loads(sidepot("audit", "--pots", "--format", "json").stdout)[0]["total_pot"] == 70


def test_show_settles_a_dispute(sidepot):
    shown = sidepot("show", "#2", texts=[short_paid(2)]).stdout
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    for line in (
        "Cy calls $29.00, all-in $80.00 $0.00 12",
        "Side pot 1: $40.00",
        "Paid in: Cy $20.00, Ann $20.00",
        "No claim: Bo, all-in for less",
        "Bo Qs Qc Qd Kd 7d three of a kind, queens",
        "Decided: Ann wins: pair of kings beats pair of jacks.",
        "Bo $10.00 $30.00 $29.00 -$1.00 +$19.00",
        "Bo was paid $1.00 too little.",
    ):
        assert line in lines
    assert all(len(line) <= 80 or "a.txt" in line for line in shown.splitlines())


def test_show_text_rejections_and_conflicts(sidepot):
    shown = sidepot("show", 1, texts=[hand(1), altered(1), cut_off(2)]).stdout
    assert "conflicting_duplicate" in shown
    assert "+ Seat 1: Ann ($90 in chips)" in shown
    assert sidepot("show", 1, "--text").stdout.strip() == hand(1).strip()
    rejected = sidepot("show", 2).stdout
    assert cut_off(2).strip() in rejected
    assert "was rejected" in rejected


def test_an_id_that_is_unknown_or_in_two_rooms(sidepot):
    other_room = hand(123).replace("PokerStars Hand #", "Poker Hand #").replace(" USD", "")
    other_room = other_room.replace(" ET", "").replace("Rake $0", "Rake $0 | Jackpot $0")
    other_room = other_room.replace(" Main pot $30. Side pot $40.", "")
    shown = sidepot("show", 123, "--room", "ggpoker", texts=[hand(123), other_room]).stdout
    assert shown.startswith("Hand 123 at GGPoker")
    with pytest.raises(SidepotError, match="--room"):
        sidepot("show", 123)
    with pytest.raises(SidepotError, match=r"no hand '23'\. Did you mean 123"):
        sidepot("show", 23)


def test_a_name_stays_text(sidepot):
    text = short_paid(1).replace("Bo", "=[red]\x1b[2J").replace("=[red]\x1b[2Jard", "Board")
    sidepot("audit", texts=[text])
    for command in ["audit"], ["show", 1], ["show", 1, "--text"]:
        printed = sidepot(*command).stdout
        assert "=[red]\\x1b[2J" in printed
        assert "\x1b" not in printed
    assert ",'=[red]" in sidepot("audit", "--format", "csv").stdout
