"""A walk through every screen of the served page, with four players who have long names."""

import cardrules
from cardrules import quartet, trumps
from tests.web.browser.players import hands, move

NAMES = {
    "el": ("Κωνσταντίνος", "Κωνσταντίνα", "Παναγιώτης", "Χρυσοβαλάντης"),
    "de": ("Maximilian", "Maximiliane", "Hans-Christian", "Annemarie"),
}
OTHER_NAMES = ("Marios", "Marina", "Guillermo", "Wilhelmina")


def walk(tables, player, lang):
    """Brings up each screen in turn, and gives its name."""
    names = NAMES.get(lang, OTHER_NAMES)
    for part in (before_a_game, in_trumps, in_quartet):
        yield from part(tables, player, lang, names)


def before_a_game(tables, player, lang, names):
    player.open(tables.url).button("lang").select_option(lang)
    player.page.wait_for_selector(f"html[lang={lang}] .fan .card")
    player.sees("[data-key=make]", player.say("make"))
    yield "form"
    player.find("summary").click()
    yield "form-rules"

    id = tables.open(lang=lang, players=6, game="quartet")
    clients = [tables.visit(id).sit(name) for name in names]
    clients[1].socket.close()
    # A test serves on loopback alone, where there is no QR code. So the page claims an address.
    address = f"{tables.url}api/tables/{id}/invitation?page=http://198.51.100.200:8000/"
    player.page.route("**/invitation?*", lambda route: route.continue_(url=address), times=1)
    player.open(tables.url, id).button("free 1").wait_for()
    yield "waiting-to-sit"
    player.button("name").fill("Alexandra")
    player.use("sit").button("fill").wait_for()
    yield "waiting"
    player.open(tables.url, "gone").on("problem")
    yield "no-table"


def in_trumps(tables, player, lang, names):
    deck = cardrules.load_deck("cars", lang=lang)
    stacks = hands("B2 A2 A3 A4 | H4 yellow B3 B4 B1 | C1 C2 C3 C4 D1 | D2")
    rules = trumps.Rules(max_rounds=20, ties="tied", choose_from=3)
    state = trumps.start(deck, stacks, held=[["red"], [], [], []], rules=rules, pot=["E1", "E2"])
    id = tables.at(state, *names, lang=lang)
    others = [tables.client(id, name) for name in names[1:]]
    player.open(tables.url, id, names[0]).on("board")
    yield "trumps-turn"
    player.use("penalty 0")
    yield "trumps-penalty"
    player.use("close", "ask")
    yield "how-to-play"
    player.use("close", "menu")
    yield "menu"
    player.use("resign")
    yield "resign"
    player.use("no", "pause", "call acceleration").on("moment")
    yield "trumps-round"
    player.use("go on").on("board")
    yield "trumps-after"
    player.use("menu", "log")
    yield "log"
    player.use("close", "pause")
    others[0].send(type="resign")
    player.on("result")
    yield "trumps-result"

    stacks = hands("A2 A3 A4 | B2 B3 B4 B1 | C2 C3 C4 C1 | D2 D3 D4 D1")
    state = trumps.start(deck, stacks, caller=1, rules=rules, playoff=[0, 1, 2], pot=["E1", "E2"])
    id = tables.at(state, *names, lang=lang, moves=["call fuel"])
    player.open(tables.url, id, names[0]).on("board")
    yield "trumps-pick"

    state = trumps.start(deck, hands("A2 B3 H4 | B2 B4 | C2 C3 | D2 D3"), rules=rules)
    player.open(tables.url, tables.at(state, *names, lang=lang), names[0]).on("board")
    yield "trumps-short-stack"

    state = trumps.start(deck, hands("A2 A3 | B2 B3 B4 | C2 | D2"), held=[["red"], [], [], []])
    player.open(tables.url, tables.at(state, *names, lang=lang), names[0]).on("board")
    player.use("pause", "penalty 0", "target 1").on("moment")
    yield "trumps-steal"

    state = trumps.start(deck, hands("| B2 B3 | C2 | D2"), caller=1, held=[["yellow"], [], [], []])
    player.open(tables.url, tables.at(state, *names, lang=lang), names[0]).on("board")
    yield "trumps-last-stand"

    state = trumps.start(deck, hands("A2 A3 | B2 B3 | C2 C3 | D2 D3"))
    player.open(tables.url, tables.at(state, *names[:2], None, None, lang=lang)).on("board")
    yield "watching"
    player.use("join")
    yield "take-a-seat"


def in_quartet(tables, player, lang, names):
    deck = cardrules.load_deck("cars", lang=lang)
    dealt = [[f"{key}{number}" for key in "ABCDEFGH"] for number in (1, 2, 3, 4)]
    dealt[1].remove("H2")
    id = tables.at(quartet.start(deck, dealt, stock=["H2"]), *names, lang=lang)
    others = [tables.client(id, name) for name in names[1:]]
    player.open(tables.url, id, names[0]).on("board")
    yield "quartet-turn"
    player.use("pause", "card F3")
    yield "quartet-ask"
    player.use("target 1").on("moment")
    yield "quartet-miss"
    player.use("go on").on("board")
    others[0].until(lambda table: table["count"] == 1)
    move(others[0], "ask 0 B1")
    player.button("go on").wait_for()
    yield "paused"
    player.use("go on").on("moment")
    yield "quartet-lost"
    player.open(tables.url, tables.at(tables.game(id).state, *names, lang=lang)).on("board")
    yield "quartet-watching"

    state = quartet.start(
        deck, hands("A1 A2 B1 | A3 B2 | A4 | B3 B4"), quartets=hands("C D | E F | G | H")
    )
    id = tables.at(state, *names, lang=lang, moves=["ask 1 A3", "ask 2 A4", "ask 3 B3", "ask 3 B4"])
    player.open(tables.url, id, names[0]).on("board")
    yield "quartet-late"
    player.use("pause", "card B2", "target 1").on("moment")
    yield "quartet-laid"
    player.use("go on").on("result")
    yield "quartet-result"

    deck = cardrules.load_deck("standard", lang=lang)
    state = cardrules.deal("quartet", deck, 4, rules="go-fish", seed=3)
    id = tables.at(state, *names, lang=lang, deck="standard")
    player.open(tables.url, id, names[0]).on("board")
    yield "go-fish"
    player.find(".fanned").first.dispatch_event("click")
    yield "go-fish-ask"
