"""data/sample is what its README says it is."""

import re
from pathlib import Path

from typer.testing import CliRunner

from sidepot.cli.app import app

DATA = Path(__file__).parents[3] / "data"
README = (DATA / "README.md").read_text("utf-8")


def test_the_documented_command_makes_the_sample_and_its_faults(tmp_path):
    options = re.search(r"^sidepot generate data/sample (.*)", README, re.M)[1].split()
    result = CliRunner().invoke(app, ["generate", str(tmp_path), *options])

    made = sorted(tmp_path.iterdir())
    assert [path.name for path in made] == sorted(p.name for p in DATA.glob("sample/*.txt"))
    for path in made:
        unchanged = path.read_bytes() == (DATA / "sample" / path.name).read_bytes()
        assert unchanged, path.name
    documented = re.findall(r"^\| (\d+) \| `(.*)` \| (.*) \|$", README, re.M)
    assert result.stdout.splitlines()[:-1] == [
        f"{file}: hand {hand_id}: {fault}" for hand_id, file, fault in documented
    ]
