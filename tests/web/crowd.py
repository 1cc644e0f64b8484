"""Many people who play at once, for a test and for a benchmark."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

FORMS = [
    {"game": "trumps"},
    {"game": "trumps", "preset": "supertrumpf"},
    {"game": "quartet"},
    {"game": "quartet", "deck": "standard", "preset": "go-fish"},
    {"game": "quartet", "deck": "countries", "preset": "7-familles", "lang": "el"},
]


def ten_tables(server):
    return [server.seat("Ann", "Bob", "Cy", players=3, **form) for form in FORMS * 2]


def play(tables, most):
    """Each player answers at once, in a thread. Gives each table's `(count, move, seconds)`."""

    def is_done(table):
        return table["phase"] == "over" or table["count"] >= most

    def one_player(client):
        made = []
        while not is_done(client.until(lambda t: is_done(t) or t["view"]["legal_moves"])):
            count, move = client.table["count"], random.choice(client.table["view"]["legal_moves"])
            start = time.perf_counter()
            client.send(type="move", count=count, move=move)
            client.until(lambda table, count=count: table["count"] > count)
            made.append((count, move, time.perf_counter() - start))
        return made

    with ThreadPoolExecutor(sum(map(len, tables))) as threads:
        games = [[threads.submit(one_player, client) for client in table] for table in tables]
        return [sorted(move for player in game for move in player.result()) for game in games]
