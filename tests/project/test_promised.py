"""Kibitz offers exactly what promised.toml lists, so nothing is lost or left unpinned."""

import ast
import tomllib
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import get_args

import click
import pytest
from places import ROOT
from prometheus_client.metrics import MetricWrapperBase
from starlette.routing import Match

import kibitz
from kibitz.bots import ladder
from kibitz.classic import janosch, mau_mau_flags
from kibitz.classic.netmaumau import flags as nmm_flags
from kibitz.core.options import Choice, Subset
from kibitz.core.registry import game_class, game_names
from kibitz.server import monitoring
from kibitz.server.app import described, make_app
from kibitz.server.limits import Limits
from kibitz.table import protocol, refusals, updates
from kibitz.terminal.cli import commands as command_line

PROMISED = tomllib.loads((ROOT / "tests" / "promised.toml").read_text(encoding="utf-8"))
ON_EVERY_COMMAND = ["--language=", "--mod=*"]


def below(command, name="kibitz"):
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from below(inner, f"{name} {word}")


def spelled(parameter):
    if isinstance(parameter, click.Argument):
        return "<>" if parameter.required else "[]"
    names = ",".join(parameter.opts + parameter.secondary_opts)
    if parameter.is_flag:
        return names
    manner = "*" if parameter.multiple else "?" if parameter._flag_needs_value else ""
    return f"{names}={manner}" + "|".join(getattr(parameter.type, "choices", []))


def commands():
    return {
        name: [word for word in map(spelled, command.params) if word not in ON_EVERY_COMMAND]
        for name, command in below(command_line.kibitz)
    }


def classic():
    def read_by_hand(module):
        short = {flag: f"{letter}," for letter, flag in module._SHORT.items()}
        optional = getattr(module, "_MAY_TAKE_VALUES", ())
        kinds = {"": module._SWITCHES, "=": module._TAKE_VALUES, "=?": optional}
        return [short.get(flag, "") + flag + mark for mark in kinds for flag in kinds[mark]]

    actions = janosch._parser()._actions
    return {
        "mau-mau": read_by_hand(mau_mau_flags),
        "janosch": [",".join(one.option_strings) + "=" * (one.nargs != 0) for one in actions],
        "nmm-server": read_by_hand(nmm_flags),
    }


def package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return {
        "scripts": project["scripts"],
        "extras": project["optional-dependencies"],
        "bots": [*ladder.RULES_OF_THUMB, ladder.NET, *ladder.SEARCHERS, *ladder.LEVELS],
    }


def options():
    def with_values(option):
        is_listed = isinstance(option, Choice | Subset)
        return option.name + ("=" + "|".join(map(str, option.values)) if is_listed else "")

    return {name: map(with_values, game_class(name).options) for name in game_names()}


@cache
def application():
    return make_app(None)  # Only a request needs the services.


def routes():
    manual = described()

    def keys(call):
        yield from (one["name"] for one in call.get("parameters", []) if one["in"] == "query")
        if body := call.get("requestBody"):
            shape = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            yield from manual["components"]["schemas"][shape]["properties"]

    return {
        f"{method.upper()} {path}": keys(call)
        for path, calls in manual["paths"].items()
        for method, call in calls.items()
    }


def messages():
    shapes = get_args(protocol.Message)
    return {shape.__struct_config__.tag: shape.__struct_fields__ for shape in shapes}


def server():
    """Its messages and refusals are made where they are needed, so its source is the only list."""
    tagged = (updates.TableInfo, protocol.Ping, protocol.Pong, protocol.Done)
    sent, codes = {shape.__struct_config__.tag for shape in tagged}, set(refusals.FATAL)
    package = Path(kibitz.__file__).parent
    parts = "server", "table", "page", "store"
    for path in [one for part in parts for one in package.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Dict([ast.Constant("type"), *_], [ast.Constant(kind), *_]):
                    sent.add(kind)
                case ast.Call(ast.Name("Refusal" | "checked"), [ast.Constant(code), *_]):
                    codes.add(code)
    sent -= {"http.request", "string"}  # ASGI's and OpenAPI's, and not sent on a socket.
    codes.discard("bot_failed")  # Only a table on this computer gives up on a bot.
    return {"messages": sent, "errors": codes, "limits": [field.name for field in fields(Limits)]}


def metrics():
    ours = [one for one in vars(monitoring).values() if isinstance(one, MetricWrapperBase)]
    return {one._name: [one._type, *one._labelnames] for one in ours}


@pytest.mark.parametrize("section", PROMISED)
def test_what_is_offered_is_what_is_promised(section):
    offered = {name: sorted(words) for name, words in globals()[section]().items()}
    assert offered == {name: sorted(words.split()) for name, words in PROMISED[section].items()}


def test_every_command_takes_the_common_flags(kibitz_command):
    assert command_line.kibitz.context_settings["help_option_names"] == ["-h", "--help"]
    commands = below(command_line.kibitz)
    assert [name for name, one in commands if "--language=" not in map(spelled, one.params)] == []
    # This one is added to them all at the start.
    assert "--mod FILE.py" in kibitz_command("stats matches -h")


@pytest.mark.parametrize(
    "path", ["/", "/t/abc", "/metrics", "/api/openapi.json", "/api/tables/abc/socket"]
)
def test_the_routes_that_openapi_leaves_out_stay(path):
    kind = "websocket" if path.endswith("socket") else "http"
    asked = {"type": kind, "method": "GET", "path": path, "headers": []}
    assert Match.FULL in [route.matches(asked)[0] for route in application().routes]
