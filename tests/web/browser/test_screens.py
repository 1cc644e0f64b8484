"""Every screen can be read and reached: in each language on a small phone, and by a screen reader."""

import pytest

from cardrules import present
from tests.web.browser.players import DESKTOP, PHONE
from tests.web.browser.screens import walk

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize(
    ("lang", "size"), [*((lang, "phone") for lang in present.languages()), ("de", "desktop")]
)
def test_no_screen_cuts_a_word_off_or_loses_the_focus(tables, device, lang, size):
    player = device(PHONE if size == "phone" else DESKTOP)
    faults = {name: player.faults(f"{size}-{lang}-{name}") for name in walk(tables, player, lang)}
    assert not [f"{name}: {fault}" for name, found in faults.items() for fault in found]
