"""The imports are inside the fixtures, since `make test` has neither Playwright nor websockets."""

import pytest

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
