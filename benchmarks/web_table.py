"""How long thirty players wait for an answer, while experts play at ten other tables.

The players never pause, and in the first run the bots do not either.
"""

import random
import statistics
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import hardware
from tests.web import crowd
from tests.web.harness import Server


def play_against_experts(client, stop):
    """Game after game, until told to stop. Gives the number of moves that the experts made."""
    experts = 0
    while not stop.is_set():
        table = client.table
        if table["phase"] == "over":
            client.send(type="again")
        elif moves := table["view"]["legal_moves"]:
            client.send(type="move", count=table["count"], move=random.choice(moves))
        else:
            experts += 1
        client.next("table")
    return experts


def measure(bot_delay):
    stop, waits = threading.Event(), []
    with TemporaryDirectory() as folder, Server(Path(folder), bot_delay=bot_delay) as server:
        others = [server.seat("Ann", players=4, bot="expert", **form) for form in crowd.FORMS * 2]
        with ThreadPoolExecutor(len(others)) as threads:
            experts = [threads.submit(play_against_experts, ann, stop) for (ann,) in others]
            try:
                for _ in range(3):
                    games = crowd.play(crowd.ten_tables(server), most=60)
                    waits += [1000 * seconds for game in games for _, _, seconds in game]
            finally:
                stop.set()
    print(
        f"--bot-delay {bot_delay}: {len(waits)} moves, "
        f"beside {sum(table.result() for table in experts)} by experts: "
        f"median {statistics.median(waits):.0f} ms, "
        f"95% within {statistics.quantiles(waits, n=20)[-1]:.0f} ms, "
        f"longest {max(waits):.0f} ms"
    )


if __name__ == "__main__":
    print(hardware())
    measure(bot_delay=0)
    measure(bot_delay=3)
