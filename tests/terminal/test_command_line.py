"""What all commands share: help, completion, a lean start, and advice that can be pasted."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
from places import ROOT
from systems import only_linux_has

from kibitz.base import extras
from kibitz.base.errors import KibitzError
from kibitz.terminal.cli.commands import kibitz as root
from kibitz.terminal.cli.main import main

EXAMPLES = ROOT / "examples"
COMMANDS = [
    " ".join(words)
    for name, command in root.commands.items()
    for words in [[name], *([name, below] for below in getattr(command, "commands", ()))]
]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(typed, code=0):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(typed))
        printed = capsys.readouterr()
        assert ended.value.code == code, printed.err
        return printed.err if code else printed.out

    return run


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_of_the_command_whose_flags_exist(command, run):
    text, _heading, examples = run(f"{command} --help").partition("Examples:")
    assert "--mod FILE.py" in text
    assert not [line for line in text.partition("Commands:")[2].splitlines() if "..." in line]
    own = [line for line in examples.splitlines() if f"kibitz {command}" in line]
    assert own
    for line in own:
        run(f"{line.strip().removeprefix('kibitz').partition('--mod')[0]} --help")


def test_a_mistyped_command_gets_a_suggestion(run):
    assert "'tournament'" in run("turnament", code=2)


def test_a_command_imports_no_other():
    script = "import atexit, sys, kibitz.terminal.cli.main as m\n"
    script += "atexit.register(lambda: print(*sys.modules))"
    shown = subprocess.check_output([sys.executable, "-c", f"{script}; m.main()", "rules"])
    imported = shown.decode(errors="replace").split()
    assert [name for name in root.commands if f"kibitz.terminal.cli.{name}" in imported] == [
        "rules"
    ]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("stats unm", "plain,unmerge"),
        ("arena --mo", "plain,--move-time plain,--mod"),
        ("check wi", "plain,wizard"),
        ("stats --game j", "plain,janosch"),
        ("play janosch --preset c", "plain,classic"),
        ("arena --resume ru", "file,ru"),
        ("rules --mod ro", "file,ro"),
    ],
)
def test_tab_offers(typed, offered, run, monkeypatch):
    monkeypatch.setenv("_KIBITZ_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"kibitz {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("").split() == offered.split()


@only_linux_has("a new bash")
@pytest.mark.skipif(sys.platform == "linux" and not shutil.which("bash"), reason="needs bash")
def test_bash_completes():
    script = """eval "$(_KIBITZ_COMPLETE=bash_source kibitz)"
        COMP_WORDS=(kibitz tou) COMP_CWORD=1; _kibitz_completion kibitz; echo "${COMPREPLY[@]}" """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    shown = subprocess.check_output(["bash", "-c", script], env={**os.environ, "PATH": path})
    assert shown == b"tournament\n"


@pytest.mark.parametrize("command", ["arena --games 2", "tournament --players 2"])
def test_the_line_that_goes_on_repeats_the_mod(command, run, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    shutil.copy(EXAMPLES / "royal_tax.py", "tax.py")
    with monkeypatch.context() as stopping:
        stopping.setattr("signal.signal", lambda *arguments: None)
        stopping.setattr("kibitz.workers.pool.Pool.in_order", interrupt)
        advice = run(f"--mod tax.py {command} royal-tax --jobs 1", code=130)
    assert advice.startswith("Go on with: kibitz")
    assert advice.endswith(" --mod tax.py\n")


def test_a_game_of_a_mod_goes_on_as_advised(kibitz_command, tmp_path):
    shutil.copy(EXAMPLES / "sedma.py", tmp_path / "my mod.py")
    shown = kibitz_command(["play", "sedma", "--mod", "my mod.py"], "quit\n")
    advice = shlex.split(shown.rpartition("Go on with: ")[2])
    assert advice == ["kibitz", "play", "--resume", "--mod", "my mod.py"]
    assert "Sedma" in kibitz_command(advice[1:], "quit\n")


def test_too_few_bots_for_the_arena_are_filled_up_in_the_advice(run):
    assert run("arena wizard --players poor", code=2).endswith("poor,baseline,baseline,baseline\n")


@pytest.mark.parametrize(
    ("maker", "start"),
    [
        ("pip", '"/my env/python" -m pip install'),
        ("pipx", "pipx inject kibitz"),
        ("uv", 'uv pip install --python "/my env/python"'),
    ],
)
def test_an_extra_is_installed_as_kibitz_was(maker, start, tmp_path, monkeypatch):
    (tmp_path / "kibitz").mkdir()
    (tmp_path / "kibitz" / f"{maker}_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "kibitz"))
    monkeypatch.setattr(sys, "executable", "/my env/python")
    monkeypatch.setattr(extras, "find_spec", lambda name: name == maker)
    with pytest.raises(KibitzError) as raised:
        extras.need_extra("postgres", "psycopg")
    assert f'extra postgres. Install it: {start} "psycopg[binary]>=' in str(raised.value)
