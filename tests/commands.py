"""Runs the command line as a user would, within the test's process."""

import json
import shlex

from click.testing import CliRunner

from mpstore.cli.main import cli


class Commands:
    def __init__(self, location):
        self.location = str(location)

    def invoke(self, line, *more):
        words = ["--db", self.location, *shlex.split(line), *map(str, more)]
        return CliRunner().invoke(cli, words, catch_exceptions=False)

    def __call__(self, line, *more):
        """Everything that a command prints, which must succeed."""
        result = self.invoke(line, *more)
        assert result.exit_code == 0, result.output
        return result.output

    def json(self, line, *more):
        result = self.invoke(line, *more, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def advised(self, line, *more):
        """The command to try that a refusal or a dry run gives, as a line for this class."""
        lines = self.invoke(line, *more).output.splitlines()
        (command,) = [one for one in lines if one.startswith("  mpstore import ")]
        return command.removeprefix("  mpstore ")

    def refused(self, line, *more):
        """The message of a command that must be refused."""
        result = self.invoke(line, *more)
        assert result.exit_code != 0, result.output
        return result.stderr
