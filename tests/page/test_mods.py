"""A mod's game in the browser, with no code of its own for that."""

from places import ROOT
from serving import Server

SEDMA = ROOT / "examples" / "sedma.py"


def test_a_new_game_is_offered_hinted_and_played_against_search(tmp_path, person, party, device):
    with Server(tmp_path, "--mod", str(SEDMA)) as server:
        home = person(on=server).visit()
        home.sees("Sevens beat everything", "[data-game=sedma]")
        table = party("human", "search@20", "smart", "smart", game="sedma", on=server)
        table.join("Ann")
        ann = device(table)
        ann.await_turn()
        ann.page.keyboard.press("h")
        ann.page.wait_for_selector(".ranking li")
        while not ann.has("dialog.result"):
            ann.step()
        assert server.get(table.path + "/record")["mods"] == ["sedma"]
        assert "failed" not in server.log
        ann.page.close()


def test_hearts_shows_a_hidden_choice_and_a_secret(tmp_path, person, party, device):
    with Server(tmp_path, "--mod", str(SEDMA.with_name("hearts.py"))) as server:
        table = party("human", "smart", "smart", "smart", game="hearts", on=server)
        table.join("Ann")
        ann = device(table)
        for note in ("Your choice", "choose card 3", "Passed"):
            ann.await_turn()
            ann.step()
            ann.sees(note)
        for _ in range(2):
            ann.await_turn()
            ann.step()
        ann.await_turn()
        assert "failed" not in server.log
        ann.page.close()
