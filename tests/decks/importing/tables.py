"""Short ways to write a table, and to read a deck back."""


def table(header, cells):
    """A column of these cells between the names and a stat."""
    rows = (f"Boat {n},{cell},{n * 7 + 3}\n" for n, cell in enumerate(cells.split("/")))
    return f"Name,{header},Crew\n" + "".join(rows)


def names(deck):
    return " ".join(card.name for card in deck)


def codes(deck):
    return " ".join(card.code for card in deck)


def keys(deck):
    return [stat.key for stat in deck.stats]
