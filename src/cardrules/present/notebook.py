"""The HTML that decks, cards and views show in Jupyter. A view's is made from the view alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from cardrules.core.checks import counted
from cardrules.core.deck import RED, YELLOW, Card, Deck, Stat, split_code
from cardrules.core.errors import DeckError
from cardrules.core.protocols import View
from cardrules.present.cards.artwork import THEMES, Look, markup
from cardrules.present.cards.painter import Drawing, Face, card_svg
from cardrules.present.words.language import language
from cardrules.present.words.sentences import describe

_MOST_CARDS: Final = 60  # in one row of cards, to keep a notebook's file small


def card_html(card: Card) -> str:
    """A card does not know its deck, so it has its stats' keys, and no units or arrows."""
    alone = Deck(card.name, [card], [Stat(key) for key in card.values])
    look = Look.of(_usual_place(card.family))
    palette = THEMES["classic"](look)
    body = Face(alone, card, look.shape, palette, language("en"), arrows=False).drawn(lambda _: "")
    return html_output(Drawing(card.code, f"{card.code} {card.name}", body).svg(palette.border))


def _usual_place(family: str) -> int:
    """Where a family stands in a deck that is lettered or numbered in order."""
    try:
        return int(family) - 1 if family.isdecimal() else split_code(f"1{family}")[1] - 1
    except DeckError:
        return 0


def deck_html(deck: Deck) -> str:
    penalties = [YELLOW] * deck.yellow + [RED] * deck.red
    counts = f"{counted(len(deck), 'card')}, {counted(len(deck.stats), 'stat')}"
    return html_output(
        f"<p><b>{markup(deck.name)}</b>: {counts}</p>",
        _cards(deck, [card.code for card in deck] + penalties),
        f"<p><small>{markup(deck.source)}</small></p>" if deck.source else "",
    )


def table_html(
    game: str,
    view: View,
    columns: Mapping[str, Iterable[str]],
    facts: Mapping[str, str],
    own_cards: Sequence[str],
) -> str:
    """A view, as a table with a row for each seat, some facts, and the seat's own cards."""
    viewer = "a spectator" if view.seat is None else f"seat {view.seat}"
    ending = view.outcome and describe(view.outcome, view.deck)
    rows = [html_row("th", ["Seat", *columns, ""])]
    for seat, cells in enumerate(zip(*columns.values(), strict=True)):
        status = "to move" if seat == view.to_move else "out" if seat in view.out else ""
        rows.append(html_row("td", [str(seat), *cells, "" if ending else status]))
    return html_output(
        f"<p><b>{game}</b>, as {viewer} sees it. {markup(ending or '')}</p>",
        f'<table style="margin:0 0 1em">{"".join(rows)}</table>',
        *[f"<p>{label}: {markup(fact)}</p>" for label, fact in facts.items() if fact],
        _cards(view.deck, own_cards),
    )


def html_row(tag: str, cells: list[str]) -> str:
    start = f'<{tag} style="padding:.2em .8em;text-align:left">'
    return f"<tr>{''.join(f'{start}{markup(cell)}</{tag}>' for cell in cells)}</tr>"


def _cards(deck: Deck, codes: Sequence[str]) -> str:
    smaller = '<svg style="width:180px;height:auto" '
    cards = [card_svg(deck, code).replace("<svg ", smaller, 1) for code in codes[:_MOST_CARDS]]
    more = f"<p>and {len(codes) - _MOST_CARDS} more</p>" if len(codes) > _MOST_CARDS else ""
    return f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(cards)}</div>{more}'


def html_output(*parts: str) -> str:
    # The classes stop Jupyter from reading text between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
