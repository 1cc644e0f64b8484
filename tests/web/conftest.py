import pytest

from tests.web.own_code import load  # noqa: F401
from tests.web.own_deck import menu_of


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    from tests.web.harness import Server  # here, since `make test` has no websockets

    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture(scope="session")
def menu():
    """Two built-in decks, as the commands offer them."""
    return menu_of("cars", "standard")
