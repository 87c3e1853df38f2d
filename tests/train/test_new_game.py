"""A mod's new game learns a network, which is then found beside the mod."""

import shutil
import sys
from unittest.mock import Mock

import pytest
from places import ROOT

import kibitz
from kibitz.base.user_code import module_in
from kibitz.bots import net
from kibitz.bots.evaluator import Evaluator
from kibitz.bots.network import Network, questions_for
from kibitz.bots.network_file import write_network
from kibitz.core.chance import Rng
from kibitz.core.mod_loading import load_file
from kibitz.terminal.cli import train
from kibitz.terminal.cli.main import main
from kibitz.train import league
from kibitz.train.learner import first_weights

pytestmark = pytest.mark.slow


@pytest.fixture
def sedma(tmp_path):
    (tmp_path / "mods").mkdir()
    shutil.copy(ROOT / "examples" / "sedma.py", tmp_path / "mods")
    return tmp_path / "mods" / "sedma.py"


@pytest.fixture
def trained(sedma):
    load_file(str(sedma))
    game = kibitz.game("sedma")
    assert net.network_of(game) is None
    weights = first_weights(questions_for(game).features, 1)
    write_network(sedma.with_suffix(".safetensors"), Network(game, [2], weights, {}))
    return game


def edited(sedma, old, new):
    """As the next run of Kibitz finds it."""
    name = kibitz.game("sedma").state_class.__module__
    sedma.write_text(sedma.read_text().replace(old, new))
    del sys.modules[name]
    module_in.cache_clear()
    net._trained.cache_clear()
    load_file(str(sedma))
    return kibitz.game("sedma").start(1).view(0)


def test_training_saves_where_the_arenas_workers_look(sedma, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, size in (("ENOUGH_DECISIONS", 100), ("TABLES", 4), ("EXAM_TABLES", 4)):
        monkeypatch.setattr(league, name, size)
    monkeypatch.setattr(train, "signal", Mock())
    examine, lost = league.examine, {"win_rate": 0.1, "win_rate_ci": [0.0, 0.4]}
    monkeypatch.setattr(league, "examine", lambda *given: examine(*given) | lost)
    with pytest.raises(SystemExit, match="0"):
        main(["train", "sedma", "--mod", str(sedma), "--jobs", "1", "--decisions", "1"])
    said = capsys.readouterr().out
    assert "only net plays it" in said
    assert net.needed_network(kibitz.game("sedma"))
    assert net.network_of(kibitz.game("sedma")) is None
    assert sedma.with_suffix(".safetensors").exists()
    result = kibitz.compare("sedma", ["net", "level7"], games=8, seed=1, jobs=2)
    assert [player["bot"] for player in result["players"]] == ["net", "level7"]


def test_every_bot_and_the_coach_use_it(trained, monkeypatch, capsys):
    view, asked, answer = trained.start(1).view(0), [], net.answer
    monkeypatch.setattr(net, "answer", lambda *question: asked.append(answer(*question)))
    for count, name in enumerate(["net", "level3", "master@20"], 1):
        assert kibitz.bot(name, 1).choose(view) in view.legal
        assert len(asked) == count
    assert Evaluator(view, Rng(1)).network is net.needed_network(trained)
    assert capsys.readouterr().err == ""


def test_under_other_rules_net_refuses_and_the_levels_say_so_once(trained, capsys):
    view = kibitz.game("sedma", rounds=2).start(1).view(0)
    with pytest.raises(kibitz.KibitzError, match="learned rounds = 1, not 2"):
        kibitz.bot("net").choose(view)
    for name in ("level1", "master@20"):
        assert kibitz.bot(name, 1).choose(view) in view.legal
    assert capsys.readouterr().err.count("do without it") == 1


def test_a_changed_rule_is_refused(trained, sedma, capsys):
    view = edited(sedma, "points[owner] += 10", "points[owner] += 200")
    with pytest.raises(kibitz.KibitzError, match=r"sedma\.safetensors: The mod has changed"):
        kibitz.bot("net").choose(view)
    assert net.network_of(view.game) is None
    assert "The mod has changed" in capsys.readouterr().err


def test_other_edits_keep_the_network_and_are_told(trained, sedma, capsys):
    view = edited(sedma, "Play any card.", "Go on.")
    assert kibitz.bot("net").choose(view) in view.legal
    assert "The mod was edited" in capsys.readouterr().err
