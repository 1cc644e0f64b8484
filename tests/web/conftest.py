import pytest


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    from tests.web.harness import Server  # here, since `make test` has no websockets

    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture(scope="session")
def menu():
    """Two built-in decks, as the commands offer them."""
    from argparse import ArgumentParser

    from cardrules.cli.web import add_table_flags, make_menu

    add_table_flags(parser := ArgumentParser())
    return make_menu(parser.parse_args(["cars", "standard"]))
