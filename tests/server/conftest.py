import pytest
from clients import Party
from serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test that kills it must start it again."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def party(server):
    """Makes tables, on the shared server unless told otherwise, and closes their sockets."""
    parties = []

    def make(*seats, on=server, **wanted):
        parties.append(Party(on, seats or ("human",) * 3, **wanted))
        return parties[-1]

    yield make
    for made in parties:
        made.close()
