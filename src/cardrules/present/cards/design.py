"""What a user may choose about the look of the cards."""

import os

import attrs

from cardrules.core import checks
from cardrules.core.errors import CardRulesError
from cardrules.present.cards.themes import THEMES


@attrs.frozen(kw_only=True)
class Design:
    """How cards look, in every form: SVG, a sheet, a PDF or PNG.

    Attributes:
        theme: One of [`themes()`][cardrules.present.themes].
        flavour: The label of an info field to show as a line in italics, without that label.
        back: The path of a picture that covers the back, in place of the theme's own back.
        crop: Whether a card's picture is cropped to fill its frame. If not, it is shown whole.
        bleed: How many millimetres, up to 5, a card's border reaches beyond each cut.

    Raises:
        CardRulesError: One of them has a value that it cannot have.
    """

    theme: str = "classic"
    flavour: str | None = None
    back: str | os.PathLike[str] | None = None
    crop: bool = True
    bleed: float = 0

    def __attrs_post_init__(self) -> None:
        checks.one_of(self.theme, "theme", themes(), CardRulesError)
        if self.flavour is not None:
            checks.text(self.flavour, "flavour, an info field's label,", error=CardRulesError)
        if not isinstance(self.back, str | os.PathLike | None):
            raise CardRulesError(f"back must be a picture's path, not {checks.quote(self.back)}")
        checks.one_of(self.crop, "crop", (True, False), CardRulesError)
        tenths(self.bleed, "bleed", 0, 5)


def themes() -> tuple[str, ...]:
    """The names that a [`Design`][cardrules.present.Design] takes as its theme."""
    return tuple(THEMES)


def tenths(length: object, what: str, least: int, most: int) -> float:
    """A length that was given in millimetres, in tenths of one, as every length on a card is."""
    if isinstance(length, int | float) and not isinstance(length, bool) and least <= length <= most:
        return 10 * length
    span = f"from {least} to {most}"
    raise CardRulesError(f"{what} must be {span} millimetres, not {checks.quote(length)}")
