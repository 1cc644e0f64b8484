"""The HTML that decks, cards and views show in Jupyter. A view's is made from the view alone."""

from collections.abc import Sequence
from typing import Final

from cardrules.core.checks import counted
from cardrules.core.deck import Card, Deck, Stat, split_code
from cardrules.core.errors import DeckError
from cardrules.core.protocols import View
from cardrules.present.cards.artwork import WHITE, markup, palette_of
from cardrules.present.cards.painter import Drawing, FamilyCard, Painter, card_svg, codes_of
from cardrules.present.cards.pictures import Pictures
from cardrules.present.words.sentences import Listing, Scene, describe

_MOST_CARDS: Final = 60  # in one row of cards, to keep a notebook's file small


def card_html(card: Card) -> str:
    """A card does not know its deck, so it has its stats' keys, and no units or arrows."""
    alone = Deck(card.name, [card], [Stat(key) for key in card.values])
    try:  # it gets the colours that its family has in a deck that is lettered or numbered in order
        place = int(card.family) if card.family.isdecimal() else split_code(f"1{card.family}")[1]
    except DeckError:
        place = 1
    painter, palette = Painter(alone, Pictures(None), "en"), palette_of("classic", place - 1)
    body, _ = FamilyCard(painter, card, palette, arrows=False).drawn()
    return html_output(Drawing(card.code, f"{card.code} {card.name}", body).svg(WHITE))


def deck_html(deck: Deck) -> str:
    counts = f"{counted(len(deck), 'card')}, {counted(len(deck.stats), 'stat')}"
    return html_output(
        f"<p><b>{markup(deck.name)}</b>: {counts}</p>",
        _cards(deck, codes_of(deck)),
        f"<p><small>{markup(deck.source)}</small></p>" if deck.source else "",
    )


def scene_html(game: str, view: View, scene: Scene, own_cards: Sequence[str]) -> str:
    """A row for each seat, what else lies on the table, and pictures of the seat's own cards."""
    viewer = "a spectator" if view.seat is None else f"seat {view.seat}"
    rows = "".join(
        html_row("td", [row.label, ", ".join(row.cells), "to move" if seat == view.to_move else ""])
        for seat, row in enumerate(scene.seats)
    )
    lines = [*scene.facts, describe(view.outcome, view.deck) if view.outcome else ""]
    for paragraph in scene.paragraphs:
        if isinstance(paragraph, Listing):
            lines += [paragraph.heading, *paragraph.lines(scene.the)]
    return html_output(
        f'<p><b>{game}</b>, as {viewer} sees it.</p><table style="margin:0 0 1em">{rows}</table>',
        *[f"<p>{markup(line)}</p>" for line in lines if line],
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
