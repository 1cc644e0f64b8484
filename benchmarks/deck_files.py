"""Loading 10,000 cards against 1,000, in each format. Growing in step gives a ratio of 10.

Run it with `python -m benchmarks.deck_files`.
"""

import csv
import json
import random
import time
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from benchmarks.timing import hardware, in_turns, report
from cardrules import load_deck, save_deck

FILES = ("table.csv", "table.xlsx", "flat.json", "saved.json", "saved.toml")


def write_files(folder, cards):
    rng = random.Random(cards)
    rows = [
        {"Name": f"Boat {n}", "Yard": rng.choice(["Syros", "Chios"])}
        | {f"Stat {s} (kg)": rng.randrange(10**6) / 10 for s in range(6)}
        for n in range(cards)
    ]
    grid = [list(rows[0]), *(list(row.values()) for row in rows)]
    with open(folder / "table.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(grid)
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)
    book.save(folder / "table.xlsx")
    (folder / "flat.json").write_text(json.dumps(rows), "utf-8")
    for name in ("saved.json", "saved.toml"):
        save_deck(load_deck(rows), folder / name)


def seconds(path):
    start = time.process_time()
    load_deck(path)
    return time.process_time() - start


def megabytes(path):
    tracemalloc.start()
    load_deck(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main():
    print(hardware())
    with TemporaryDirectory() as large, TemporaryDirectory() as small:
        write_files(Path(large), 10_000)
        write_files(Path(small), 1_000)
        for name in FILES:
            paths = Path(large, name), Path(small, name)
            times = in_turns(*(partial(seconds, path) for path in paths), turns=3)
            report(f"{name}, time", times)
            more, less = map(megabytes, paths)
            print(f"{name}, peak memory: {more / less:.2f} ({more:.1f} MB / {less:.1f} MB)")


if __name__ == "__main__":
    main()
