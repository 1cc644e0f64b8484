"""The imports are inside the fixtures, since `make test` has neither Playwright nor websockets."""

import pytest

from cardrules import load_deck
from tests.browser import browser  # noqa: F401
from tests.web.own_deck import write_deck


@pytest.fixture(scope="package")
def tables(tmp_path_factory):
    from tests.web.browser.players import Tables

    folder = tmp_path_factory.mktemp("tables")
    with Tables(folder, write_deck(folder), "cars", "countries", "standard") as running:
        yield running


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The address of a static site, in a sub-folder, with a class's own deck."""
    from tests.web.sites import static_site

    folder = tmp_path_factory.mktemp("site")
    with static_site(folder, write_deck(folder)) as address:
        yield address


@pytest.fixture
def device(browser):  # noqa: F811
    """Gives a `Player` in a browser of its own, or in a new tab `beside` another. None may fail."""
    from tests.web.browser.players import PHONE, Player

    contexts, faults = [], []

    def device(kind=PHONE, *, beside=None, **options):
        if beside is None:
            contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | kind | options))
        return Player((beside.page.context if beside else contexts[-1]).new_page(), faults)

    yield device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def play(tables, device):
    """Gives the first player's page in a position such as "A1 B2 | C3". `.table` is its id."""
    from tests.web.browser.players import PHONE, hands

    def play(game, dealt, deck="cars", *, names=None, moves=(), kind=PHONE, rules=None, **position):
        cards = load_deck(deck) if isinstance(deck, str) else deck
        state = game.start(cards, hands(dealt), rules=game.Rules(**rules or {}), **position)
        names = names or ["Ann", "Bob", "Cleo", "Dot"][: state.players]
        player = device(kind)
        player.table = tables.at(state, *names, moves=moves)
        return player.open(tables.url, player.table, names[0])

    return play
