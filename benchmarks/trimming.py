"""`trim_deck` against packs chosen at random, and the time of `trim` and `check` on large tables.

The tables are public, and are read from two packages:

- cars: the Auto MPG data (StatLib, Carnegie Mellon University), from vega-datasets.
- weather: a row for each day in Seattle (NOAA), from vega-datasets. It is given no families.
- elements: the chemical elements, from mendeleev (Łukasz Mentel).
"""

import csv
import json
import sqlite3
import statistics
import time
import warnings
from contextlib import closing, redirect_stdout
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import attrs

from benchmarks.timing import hardware
from cardrules import DeckWarning, balance, cli, load_deck
from cardrules.analysis import trim_deck

PACKS = 20
CAR_STATS = "Miles_per_Gallon Cylinders Displacement Horsepower Weight_in_lbs Acceleration"
ELEMENTS = """
    select elements.name as Name, series.name as Family, atomic_weight, density, atomic_radius,
        en_pauling, thermal_conductivity, fusion_heat, evaporation_heat
    from elements join series on series.id = series_id
"""


def package_file(package, name):
    return Path(find_spec(package).origin).parent / name


def cars():
    rows = json.loads(package_file("vega_datasets", "_data/cars.json").read_bytes())
    return load_deck(
        [
            {"Name": row["Name"], "Family": row["Origin"]} | {k: row[k] for k in CAR_STATS.split()}
            for row in rows
        ],
        lower_wins="Acceleration",
    )


def weather():
    text = package_file("vega_datasets", "_data/seattle-weather.csv").read_text(encoding="utf-8")
    rows = csv.DictReader(text.splitlines())
    return load_deck([{"Name": row.pop("date")} | row for row in rows], ignore="weather")


def elements():
    with closing(sqlite3.connect(package_file("mendeleev", "elements.db"))) as database:
        database.row_factory = sqlite3.Row
        return load_deck([dict(row) for row in database.execute(ELEMENTS)])


def at_random(table, seed):
    return attrs.evolve(table, cards=Random(seed).sample(table.cards, 32), family_names=None)


def complete_at_random(table, seed):
    complete = [card for card in table if None not in card.values.values()]
    return at_random(attrs.evolve(table, cards=complete, family_names=None), seed)


def trimmed(table, seed):
    return trim_deck(table, seed=seed)


def compare(name, table):
    print(f"{name}, {len(table)} rows, {PACKS} packs each")
    for choose in (at_random, complete_at_random, trimmed):
        packs = [choose(table, seed) for seed in range(PACKS)]
        reports = [balance(pack, seed=1) for pack in packs]  # not the games that trim_deck saw
        gaps = [sum(None in card.values.values() for card in pack) for pack in packs]
        print(
            f"  {choose.__name__}: {sum(not report.flaws for report in reports)} without a flaw, "
            f"{statistics.mean(report.tie_rate for report in reports):.1%} of rounds tie, "
            f"{statistics.mean(gaps):.1f} cards lack a value",
            flush=True,
        )


def made_up_table(path, rows, *, with_a_copy=False):
    """Six stats. If one is a copy of another, no pack is fair, so every swap is tried."""
    rng, lines = Random(rows), ["Name,Speed,Weight,Height,Age,Power,Cost"]
    for row in range(rows):
        values = [rng.randint(1, 1_000) for _ in range(6)]
        if with_a_copy:
            values[1] = values[0]
        lines.append(",".join(map(str, [f"Card {row}", *values])))
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


def time_command(label, arguments):
    times = []
    for _ in range(3):
        began = time.process_time()
        with redirect_stdout(StringIO()):
            assert cli.main(arguments) == 0
        times.append(time.process_time() - began)
    spread = f"{min(times):.1f} to {max(times):.1f}"
    print(f"{label}: {statistics.median(times):.1f} s ({spread})", flush=True)


def times(folder):
    output = ["-o", str(folder / "pack.toml"), "--force"]
    for rows in (300, 5_000):
        for with_a_copy in (False, True):
            table = made_up_table(folder / "all.csv", rows, with_a_copy=with_a_copy)
            label = f"trim, {rows:,} rows, {'no fair pack' if with_a_copy else 'a fair pack'}"
            time_command(label, ["trim", table, *output])
    for rows in (2_000, 10_000):
        table = made_up_table(folder / "all.csv", rows)
        time_command(f"check, {rows:,} cards", ["check", table])


def main():
    print(hardware())
    warnings.simplefilter("ignore", DeckWarning)
    with TemporaryDirectory() as folder:
        times(Path(folder))
    compare("cars", cars())
    compare("weather", weather())
    compare("elements", elements())


if __name__ == "__main__":
    main()
