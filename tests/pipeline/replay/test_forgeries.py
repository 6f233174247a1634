"""Alterations that leave every total consistent, and honest hands that resemble them."""

import pytest

from tests.short_hands import RUNOUT, codes, replay

THREE = "Ann 100, Bo 100, Cy 100"
BLINDS = "Ann sb 1; Bo bb 2; "
STEAL = "Cy raises 4 to 6; Ann folds; Bo folds; Cy gets 4; Cy wins "
ALL_IN = BLINDS + "Cy raises 98 to 100!; Ann folds; Bo calls 98!; "
SHOWN = "; Bo shows Ah Ad; Cy shows Kh Kd; "
PLAYED = ALL_IN + RUNOUT + SHOWN
CHECKED_DOWN = (
    BLINDS
    + "Cy calls 2; Ann calls 1; Bo checks; "
    + "; ".join(f"{street}; Ann checks; Bo checks; Cy checks" for street in RUNOUT.split("; "))
)
TWO_RUNS = "FIRST FLOP 2c 7d 9h; FIRST TURN Js; FIRST RIVER 3d\n"
TWO_RUNS += "SECOND FLOP 2c 8d 4h; SECOND TURN Qs; SECOND RIVER Ks"
TOURNAMENT = "Tournament #1, $1+$0.10 USD Hold'em No Limit - Level I (50/100)"


@pytest.mark.parametrize(
    ("script", "pot", "code"),
    [
        (PLAYED + "Cy wins 201; Hand cancelled", 201, "contradiction"),
        (PLAYED + "Bo wins 201; Ann cashed out the hand for 50", 201, "ineligible_winner"),
        (PLAYED + "Bo wins 201; Cy cashed out the hand for 500", 201, "wrong_amount"),
        (CHECKED_DOWN + SHOWN + "Bo cashed out the hand for 1", 6, "ineligible_winner"),
        (ALL_IN + TWO_RUNS + SHOWN + "Bo wins 100.5; Cy wins 100.5", 201, "duplicate_card"),
        (CHECKED_DOWN + "; SECOND RIVER Ks" + SHOWN + "Bo wins 3; Cy wins 3", 6, "impossible_card"),
        (CHECKED_DOWN + SHOWN + "Cy wins 5.99; Ann wins 0.01", 6, "wrong_winner"),
        ("Ann ante 1; Ann ante 1; Bo ante 1; Cy ante 1; " + BLINDS + STEAL + "9", 9, "wrong_post"),
        (BLINDS + "Cy sb 50; " + STEAL + "55", 55, "wrong_post"),
        ("Ann folds; Bo folds", 0, "missing_action"),
    ],
)
def test_a_forgery_is_an_error(script, pot, code):
    findings = replay(THREE, script, pot).findings
    assert [finding.code for finding in findings if finding.severity == "error"] == [code]


def test_one_who_sits_out_is_folded_though_a_post_took_all():
    script = "Ann sb 1; Bo bb 1!; Cy raises 2 to 4; Ann folds; Bo folds; Cy gets 3; Cy wins 3"
    assert codes("Ann 100, Bo 1, Cy 100", script, 3) == []


def test_blinds_that_the_ante_put_all_in_keep_their_places_and_their_price():
    script = "Ann ante 5!; Bo ante 5!; Cy ante 10; Di ante 10; Cy raises 150 to 250; Di folds\n"
    script += f"Cy gets 250; {RUNOUT}; Ann mucks; Bo mucks; Cy wins 30"
    judged = replay("Ann 5, Bo 5, Cy 900, Di 900", script, 30, title=TOURNAMENT)
    assert judged.findings == []
    assert [seat.position for seat in judged.seats] == ["SB", "BB", "CO", "BTN"]


def test_a_bomb_pot_may_be_printed_as_antes():
    script = "Ann ante 5; Bo ante 5; Cy ante 5; FLOP 2c 7d 9h; Ann folds; Bo folds; Cy wins 15"
    assert codes(THREE, script, 15) == []
