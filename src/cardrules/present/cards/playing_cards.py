"""The face of a card of the standard pack: its rank and suit in two corners, and pips or a court.

The suits are paths, since a font may lack their signs or draw them as emoji.
"""

from typing import Final

from cardrules.core.card import Card
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import GOLD, INK, WHITE, filled, placed
from cardrules.present.cards.faces import Picture
from cardrules.present.cards.lettering import Box, line
from cardrules.present.cards.themes import PANEL
from cardrules.present.words.language import Language

RED: Final = "#d21f2f"
_BLUE: Final = "#2a5db8"
_X, _Y = 315, 440  # the middle of the card
_COURT: Final = Box(138, 110, 354, 660)
_JACK, _ACE = 11, 14

_STEM: Final = "M-6 20Q-8 72-34 94H34Q8 72 6 20Z"
_LEAF: Final = "M{} {}a42 42 0 0 0 0 84a42 42 0 0 0 0-84Z"
_SPADE: Final = "M0-98C-30-52-84-28-84 20C-84 70-18 78 0 28C18 78 84 70 84 20C84-28 30-52 0-98Z"
_CLUB: Final = "".join(_LEAF.format(*top) for top in ((0, -94), (-48, -22), (48, -22), (0, -50)))
_SUITS: Final = {
    "C": (INK, _CLUB + _STEM),
    "D": (RED, "M0-98Q32-44 74 0Q32 44 0 98Q-32 44-74 0Q-32-44 0-98Z"),
    "H": (RED, "M0 92C-34 44-86 10-86-40C-86-98-16-106 0-48C16-106 86-98 86-40C86 10 34 44 0 92Z"),
    "S": (INK, _SPADE + _STEM),
}

# For each rank, how far down the pips stand in the two side columns, and in the middle one.
_TWO, _THREE, _FOUR = (-1, 1), (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
_PIPS: Final[dict[int, tuple[tuple[float, ...], tuple[float, ...]]]] = {
    2: ((), _TWO),
    3: ((), _THREE),
    4: (_TWO, ()),
    5: (_TWO, (0,)),
    6: (_THREE, ()),
    7: (_THREE, (-1 / 2,)),
    8: (_THREE, (-1 / 2, 1 / 2)),
    9: (_FOUR, (0,)),
    10: (_FOUR, (-2 / 3, 2 / 3)),
}

# The jack, the queen and the king, each as a mood and then hair, beard and hat around the head.
_COURTIERS: Final = (
    (
        2,
        ("M-86 50Q-104-84 0-84Q104-84 86 50Z", "#a5622d"),
        ("", "none"),
        ("M20-92Q50-156 116-140Q104-92 44-80ZM-76-44Q-124-104-20-112Q108-116 76-44Z", "#2f9e57"),
    ),
    (
        3,
        ("M-84 112Q-132 96-100 30Q-104-86 0-86Q104-86 100 30Q132 96 84 112Z", "#f0913a"),
        ("", "none"),
        ("M-56-50L-74-112Q-40-82-28-100L0-138L28-100Q40-82 74-112L56-50Q0-66-56-50Z", GOLD),
    ),
    (
        1,
        ("M-84 56Q-112 30-88-10Q-92-80 0-80Q92-80 88-10Q112 30 84 56Z", "#e9e9f2"),
        ("M-72 14Q-74 96 0 130Q74 96 72 14Q44 58 0 52Q-44 58-72 14Z", "#e9e9f2"),
        ("M-72-44L-88-130L-42-94L0-142L42-94L88-130L72-44Z", GOLD),
    ),
)


def playing_card(card: Card, picture: Picture, words: Language) -> str:
    rank, (colour, shape) = int(card.family), _SUITS[card.code[-1]]
    suit = filled(shape, colour)
    index = str(rank) if rank < _JACK else words.say("cards.indices").split()[rank - _JACK]
    if rank == _ACE:
        middle = placed(suit, _X, _Y, 165)
    elif rank >= _JACK:
        middle = _court(rank, shape, colour)
    else:
        middle = _pips(rank, suit)
    corners = _corner(index, suit, colour, -1) + _corner(index, suit, colour, 1)
    return PANEL.rect(WHITE, 26) + (picture(_COURT) or middle) + corners


def _corner(index: str, suit: str, colour: str, side: int) -> str:
    """The top left corner for a side of -1, and the bottom right, upside down, for 1."""
    x, y, turn = _X + 233 * side, _Y + 354 * side, 180 if side > 0 else 0
    letter = line(index, Box(x - 44, y - 44, 88, 88), 88, colour, "middle")
    pip = placed(suit, x, y - 92 * side, 34, turn)
    return f'<g transform="rotate({turn} {x} {y})">{letter}</g>{pip}'


def _pips(rank: int, suit: str) -> str:
    sides, middle = _PIPS[rank]
    places = [(x, y) for x in (-1, 1) for y in sides] + [(0, y) for y in middle]
    return "".join(placed(suit, _X + 116 * x, _Y + 262 * y, 60, 180 * (y > 0)) for x, y in places)


def _court(rank: int, suit: str, colour: str) -> str:
    """A figure from the waist up, twice, so that the card has no wrong way up."""
    robe, sky, ray = (RED, "#ffe3e0", "#fff1ee") if colour == RED else (_BLUE, "#dbe9ff", "#edf4ff")
    mood, *parts = _COURTIERS[rank - _JACK]
    hair, beard, hat = (f'<path d="{d}" fill="{fill}"/>' if d else "" for d, fill in parts)
    figure = (
        f'<g stroke="{INK}" stroke-width="6" stroke-linejoin="round">{hair}'
        f'<path d="M-160 176Q-160 76-50 66H50Q160 76 160 176Z" fill="{robe}"/>'
        f'<path d="M-74 70L0 176L74 70Z" fill="{GOLD}"/>'
        f'<circle r="72" fill="#ffdcb8"/>{beard}{hat}</g>'
        + placed(artwork.expression(mood), 0, 2, 92)
        + "".join(placed(filled(suit, WHITE), x, 136, 26) for x in (-98, 98))
    )
    return (
        artwork.sunburst(_COURT, sky, ray)
        + placed(figure, _X, _Y - 176, 100)
        + placed(figure, _X, _Y + 176, 100, 180)
        + _COURT.rect("none", 4, f'stroke="{colour}" stroke-width="6"')
    )
