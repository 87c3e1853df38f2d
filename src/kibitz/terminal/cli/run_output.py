"""A run's results for programs: what --json and --csv ask for."""

import json
from collections.abc import Callable

from kibitz.base.errors import KibitzError
from kibitz.base.files import check_target
from kibitz.base.outputs import write_output
from kibitz.base.text import _
from kibitz.terminal.cli.messages import remark


def check_output(as_json: bool, csv: str | None) -> None:
    if as_json and csv == "-":
        raise KibitzError(_("--json and --csv cannot both be printed. Give --csv a file."))
    if csv:
        check_target(csv)


def print_data(data: object, as_json: bool, csv: str | None, table: Callable[[], str]) -> bool:
    """Give programs what they asked for, and say whether that took standard output."""
    if as_json:
        print(json.dumps(data, indent=1))
    if csv == "-":
        print(table(), end="")
    elif csv:
        write_output(csv, table(), remark)
    return as_json or csv == "-"
