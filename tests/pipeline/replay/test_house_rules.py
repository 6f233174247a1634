import dataclasses
from importlib.resources import files
from pathlib import Path

import pytest

from sidepot import RuleBook, SidepotError
from sidepot.replay.house_rules import HouseRules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rake = 5", "there is no rule 'rake'"),
        ("rake_cap = 'three'", "rake_cap must be a number"),
        ("rake_cap = -1", "rake_cap must be a number, 0 or more"),
        ("rake_cap = 0.001", "whole hundredths"),
        ("raise_cap = 2.5", "whole number"),
        ("takes_rake = 0", "true or false"),
        ("cash_out = 'never'", "one of replaces_share, adjusts_share"),
        ("spread_most = 5", "go together"),
        ("spread_least = 9\nspread_most = 5", "is above"),
        ("odd_chip = 0", "above 0"),
        ("rake_cap == 1", "line 1"),
    ],
)
def test_a_bad_rule_is_named_with_its_file(tmp_path, text, cause):
    path = tmp_path / "club.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(SidepotError, match=f"club.toml: .*{cause}"):
        RuleBook.load(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SidepotError, match=r"club\.toml"):
        RuleBook.load(tmp_path / "club.toml")


def test_every_rule_is_documented_and_every_rooms_file_loads():
    docs = (Path(__file__).parents[3] / "docs/house-rules.md").read_text(encoding="utf-8")
    assert [
        rule.name for rule in dataclasses.fields(HouseRules) if f"`{rule.name}`" not in docs
    ] == []
    for page in (files("sidepot.replay") / "houses").iterdir():
        assert RuleBook(page.read_text(encoding="utf-8"), page.name).text
