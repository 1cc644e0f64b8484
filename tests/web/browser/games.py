"""Playing whole games through the page, and holding what it shows against the saved game."""

from cardrules import quartet
from tests.web.secrecy import named, own, shown

# Does the next thing on the screen, chosen by the move's number. It gives the screen's name.
STEP = """() => {
  const name = document.querySelector("main").dataset.screen, [screen, , count] = name.split(" ");
  const moves = (document.querySelector("dialog[open]") ?? document.querySelector("main")).querySelectorAll("[data-move]:not([inert] *)");
  if (screen === "result") return name;
  if (moves.length) moves[(count * count + 7) % 31 % moves.length].click();
  else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  return name;
}"""

# Keeps all that the document has ever held, and the frames that a static site's worker has sent.
RECORDER = """
window.seen = new Map();
window.fromWorker = [];
new MutationObserver(() => {
  const main = document.querySelector("main"), name = main?.dataset.screen ?? "";
  if (!/^(board|moment|cover)/.test(name)) return;
  const codes = (selector) => [...document.querySelectorAll(selector)].map((card) => card.dataset.card);
  const labels = [...document.querySelectorAll("[aria-label], [data-key]")].map((one) => `${one.ariaLabel} ${one.dataset.key}`);
  const all = { name, hand: codes(".families [data-card]"), faces: codes("main [data-card]"),
    text: [document.body.textContent, ...labels, ...codes("[data-card]")].join(" ") };
  seen.set(JSON.stringify(all), all);
}).observe(document, { childList: true, subtree: true });
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => fromWorker.push(...data.answer?.frames ?? []));
  }
};
"""


def play_to_the_end(*players):
    """Gives the kinds of screen that came up. None of them may have a fault."""
    checked = set()
    for _ in range(5000):
        for player in players:
            if (player, name := player.screen) not in checked:
                checked.add((player, name))
                assert player.faults() == [], name
        if all([player.page.evaluate(STEP).startswith("result") for player in players]):  # noqa: C419
            return {name.split()[0] for _, name in checked}
    raise AssertionError("the game does not end")


def secrets_shown(player, game):
    """The cards that the document has held, and that the seat on the screen did not know."""
    records, found = player.page.evaluate("[...seen.values()]"), set()
    assert records
    states, deck = game.states, game.state.deck
    for record in records:
        screen, _, count, *rest = record["name"].split()
        seat = None if screen == "cover" or rest[0] == "null" else int(rest[0])
        state = states[int(count)]
        public = shown(game.steps[: int(count)])
        if isinstance(state, quartet.State):
            # A hand names the cards that it lacks, so here the secret is which faces it shows.
            held = set() if seat is None else set(state.hands[seat])
            assert set(record["hand"]) == held
            laid = {key for keys in state.quartets for key in keys}
            emblems = {codes[0] for key, codes in deck.families.items() if key in laid | public}
            found |= set(record["faces"]) - held - public - emblems
        else:
            found |= named(record["text"], deck) - public - own(state, seat)
    return found
