"""Play against bots in a terminal: python terminal.py trumps, or quartet, and any house rules."""

import sys

from cardrules import CardRulesError, load_deck, present, rooms

game, *rules = sys.argv[1:] or ["trumps"]
room = rooms.Room(game, load_deck("cars"), rules=" ".join(rules)).sit("Ann").fill().run_bots()
print(*room.update(0).lines, sep="\n")
while room.to_move is not None:
    view, seen = room.view(0), room.version
    print(present.view_text(view, names=room.names))
    try:
        room = room.play(0, present.read_move(input("> "), view, names=room.names)).run_bots()
    except CardRulesError as error:
        print(room.describe(error))
    print(*room.update(0, since=seen).lines, sep="\n")
