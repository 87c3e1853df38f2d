import os

import pgbouncer
import pytest
from clients import Party, finish
from serving import Server


def test_matches_are_played_and_counted_through_pgbouncer(postgres, tmp_path, kibitz_command):
    if not pgbouncer.program():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs pgbouncer")
    with pgbouncer.pooled(postgres, postgres.new_database()) as url:
        with Server(tmp_path, db=url) as server:
            for _match in range(3):
                table = Party(server, ["human", "smart", "smart"], rules={"rounds": [3, 4]})
                finish(*table.seat("Ann"))
                table.close()
            assert "ERROR" not in server.log
        assert kibitz_command(["stats", "matches", "--db", url]).count("Ann") == 3
