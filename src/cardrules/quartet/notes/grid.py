"""Who has what, as text: a row for each card, and a column for each seat and for the stock."""

from collections.abc import Iterator, Sequence
from typing import Final

from cardrules.core.text import clean_text, columns
from cardrules.present.words.sentences import Narrator
from cardrules.quartet.knowledge import QuartetKnowledge

_WIDTH: Final = 79
_WIDEST_NAME: Final = 9
_NARROWEST_LABEL: Final = 22
_ROUNDING: Final = 1e-9


def grid(known: QuartetKnowledge, the: Narrator) -> str:
    view = known.view
    heads = [*map(the.seat, range(view.players))]
    sizes, quartets = [*map(str, view.hand_sizes)], [*map(str, view.scores)]
    if view.stock_size:
        heads.append(the.say("notes.stock"))
        sizes.append(str(view.stock_size))
        quartets.append("")
    rows = [
        ("", heads),
        (the.say("notes.hand_sizes"), sizes),
        (the.say("notes.quartets"), quartets),
    ]
    for key in view.families:
        cards = {code: _cells(known, code)[: len(heads)] for code in view.deck.families[key]}
        first = next(iter(cards.values()))
        if all(cells == first for cells in cards.values()):
            rows.append((the.say("notes.each_of", family=the.family(key)), first))
        else:
            rows += [(the.card(code), cells) for code, cells in cards.items()]
    legend = the.say("notes.legend" if known.exact else "notes.legend_estimated")
    return "\n".join([*_laid_out(rows), legend])


def _cells(known: QuartetKnowledge, code: str) -> list[str]:
    odds = known.odds(code)
    in_stock = 1 - sum(odds)
    return [*map(_cell, odds), _cell(in_stock if in_stock > _ROUNDING else 0)]


def _cell(chance: float) -> str:
    """Only a certainty looks like one."""
    if chance in (0, 1):
        return "●" if chance else "·"
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _laid_out(rows: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    """The rows, once for each group of columns that fits the width."""
    heads, room = rows[0][1], _WIDTH - _NARROWEST_LABEL
    longest = min(max(4, *map(columns, heads)), _WIDEST_NAME)
    width = max(min(longest, room // len(heads) - 1), min(longest, 5))
    across = min(len(heads), room // (width + 1))
    margin = min(max(columns(label) for label, _ in rows), _WIDTH - across * (width + 1))
    for start in range(0, len(heads), across):
        for label, cells in rows:
            shown = [_cut(cell, width) for cell in cells[start : start + across]]
            line = "".join(" " * (width + 1 - columns(cell)) + cell for cell in shown)
            label = _cut(label, margin)
            yield (label + " " * (margin - columns(label)) + line).rstrip()
        yield ""


def _cut(text: str, width: int) -> str:
    text = clean_text(text)
    if columns(text) <= width:
        return text
    text = text[:width]
    while columns(text) >= width:
        text = text[:-1]
    return f"{text}…"
