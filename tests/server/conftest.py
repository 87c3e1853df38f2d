import pytest
from clients import Party
from serving import Server


@pytest.fixture(scope="session")
def new_server(request, tmp_path_factory):
    """Makes a server, not yet started, with a new database of the kind asked for."""

    def make(kind, *flags, **limits):
        postgres = kind == "postgresql" and request.getfixturevalue("postgres")
        db = postgres.new_database(migrated=True) if postgres else None
        return Server(tmp_path_factory.mktemp("server"), *flags, db=db, **limits)

    return make


@pytest.fixture(scope="session")
def sqlite_server(new_server):
    with new_server("sqlite", imports_per_hour=1000) as running:
        yield running


@pytest.fixture(scope="session")
def postgresql_server(new_server, postgres):
    with new_server("postgresql", imports_per_hour=1000) as running:
        yield running


@pytest.fixture
def server(database_kind, request):
    """Shared, so a test that kills it must start it again."""
    return request.getfixturevalue(f"{database_kind}_server")


@pytest.fixture
def party(database_kind, request):
    """Makes tables, on the shared server unless told otherwise, and closes their sockets."""
    parties = []

    def make(*seats, on=None, **wanted):
        on = on or request.getfixturevalue("server")
        parties.append(Party(on, seats or ("human",) * 3, **wanted))
        return parties[-1]

    yield make
    for made in parties:
        made.close()
