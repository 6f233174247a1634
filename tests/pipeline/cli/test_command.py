import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sidepot.cli.app import app
from tests.pipeline.analysis.scripted import hand, store_of

COMMANDS = [command.name for command in app.registered_commands]


def help_of(*command):
    return CliRunner().invoke(app, [*command, "--help"], terminal_width=80).stdout


def test_each_command_takes_one_line_in_the_list():
    lines = help_of().partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in lines] == COMMANDS
    assert all(line.endswith(".") for line in lines)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_python_type_or_range(command):
    assert not re.findall(r"<\w|\[\[|\{|x[<>]=", help_of(command))


def test_filters_have_their_own_section():
    assert "audit [OPTIONS] [PATH...]\n" in help_of("audit")
    options, filters = help_of("audit").split("Filters:")
    assert ("--code" in options, "--room" in options, "--room" in filters) == (True, False, True)
    assert "Filters:" not in help_of("show")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows tells of a closed pipe differently")
def test_a_closed_pipe_is_quiet_and_is_not_an_audits_error(tmp_path):
    store = store_of(tmp_path, hand("BTN r3"))
    command = [sys.executable, "-m", "sidepot", "audit", "--store", store.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as audit:
        audit.stdout.close()
        assert (audit.stderr.read(), audit.wait()) == (b"", 141)
