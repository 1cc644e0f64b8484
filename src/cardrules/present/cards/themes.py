"""The themes. Each gives the colours of a card from the colour of its family."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from cardrules.present.cards.artwork import GOLD, INK, WHITE, Look
from cardrules.present.cards.lettering import Box

PANEL: Final = Box(22, 22, 586, 836)  # inside a plain border, which forgives a crooked cut


class Palette(NamedTuple):
    """The colours of one card. The defaults are those of the classic theme."""

    frame: str
    accent: str  # of arrows, and of a card's own row in the list of its family
    row: str
    sky: tuple[str, str]  # behind the picture, and its rays
    mascots: tuple[str, str]  # the large one, and its companions
    outline: str = ""  # around the frame and the rows, if any
    border: str = WHITE  # the same for every family, or a card's edge would give it away
    paper: str = WHITE
    on_frame: str = WHITE
    ink: str = INK
    faint_ink: str = "#55536b"
    gold: str = GOLD
    golden_sky: tuple[str, str] = ("#ffe27a", "#fff1b8")

    @property
    def is_blank(self) -> bool:
        """Whether the colours are left for a child to add."""
        return self.frame == WHITE

    def rect(self, box: Box, fill: str, radius: float, pen: float = 2) -> str:
        """A rectangle, with the theme's outline if it has one."""
        return box.rect(
            fill, radius, self.outline and f'stroke="{self.outline}" stroke-width="{pen}"'
        )

    def panel(self) -> str:
        """The frame, over the whole card but for its border."""
        return self.rect(PANEL, self.frame, 26, 5)


def _classic(look: Look) -> Palette:
    return Palette(
        frame=look.colour,
        accent=look.colour,
        row=look.tint(0.12),
        sky=(look.tint(0.26), look.tint(0.15)),
        mascots=(look.bright(0.72), look.bright(0.83)),
    )


def _night(look: Look) -> Palette:
    return Palette(
        frame=look.bright(0.2),
        accent=look.bright(0.68),
        row=look.bright(0.14),
        sky=(look.bright(0.3), look.bright(0.37)),
        mascots=(look.bright(0.72), look.bright(0.83)),
        outline=look.bright(0.62),
        border="#0e0d1c",
        paper="#0e0d1c",
        ink=WHITE,
        faint_ink="#cfcde3",
        golden_sky=("#b97a00", "#dc9a0a"),
    )


def _vintage(look: Look) -> Palette:
    cream, brown = "#fbf1d9", "#3d2b1c"
    return Palette(
        frame=look.tint(0.66, brown),
        accent=look.tint(0.66, brown),
        row=look.tint(0.06, "#f3e3bd"),
        sky=(look.tint(0.26, cream), look.tint(0.12, cream)),
        mascots=(look.tint(0.62, cream), look.tint(0.4, cream)),
        outline="#b08d4f",
        border="#efdfb8",
        paper=cream,
        on_frame=cream,
        ink=brown,
        faint_ink="#6a533c",
        gold="#eebb4d",
    )


def _outline(look: Look) -> Palette:
    """Black lines on white, for little ink and for colouring in. Shapes tell the families apart."""
    blank = (WHITE, WHITE)
    return Palette(WHITE, INK, WHITE, blank, blank, INK, on_frame=INK, gold=WHITE, golden_sky=blank)


THEMES: Final[Mapping[str, Callable[[Look], Palette]]] = {
    "classic": _classic,
    "night": _night,
    "vintage": _vintage,
    "outline": _outline,
}
