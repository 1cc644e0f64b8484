"""Large tables to trim."""

from functools import partial
from random import Random

from cardrules import balance, load_deck
from cardrules.analysis import trimming


def rows(count, families=(), seed=0):
    """Rows with three unrelated stats. They take the families in turn."""
    rng = Random(seed)
    return [
        {"Name": f"Beast {n}"}
        | ({"Family": families[n % len(families)]} if families else {})
        | {stat: rng.randint(1, 999) for stat in ("Speed", "Weight", "Age")}
        for n in range(count)
    ]


def table(count, families=(), **options):
    return load_deck(rows(count, families), **options)


def hurry(monkeypatch):
    """The real search and the real report, with fewer swaps and games."""
    monkeypatch.setattr(trimming, "_SWAPS", 150)
    monkeypatch.setattr(trimming, "balance", partial(balance, games=4))
