"""Rows of face-up cards, for a notebook."""

from html import escape

from IPython.display import HTML, display

from cardrules import present


def show(deck, *rows, labels=()):
    """Show each list of codes as a row of cards, with a label above it if there is one."""
    parts = []
    for number, codes in enumerate(rows):
        if number < len(labels):
            parts.append(f'<p style="margin:.8em 0 .2em"><b>{escape(labels[number])}</b></p>')
        cards = "".join(present.card_svg(deck, code) for code in codes) or "No cards."
        cards = cards.replace("<svg ", '<svg style="width:170px;height:auto" ')
        parts.append(f'<div style="display:flex;flex-wrap:wrap;gap:6px">{cards}</div>')
    display(HTML("".join(parts)))


def show_stacks(state):
    """Turn a game of Trumps face up. The top of each stack is on the left."""
    labels = [f"Seat {seat}, top card first" for seat in range(state.players)]
    pot = [state.pot] if state.pot else []
    show(state.deck, *state.stacks, *pot, labels=[*labels, "The pot"])
