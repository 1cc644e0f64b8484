"""Play in a window: python window.py trumps, or quartet. It needs pygame-ce and the extra print."""

import io
import sys

import pygame
from pygame import FRect

from cardrules import Move, View, load_deck, present, quartet, rooms, trumps
from cardrules.present import Movement, Place

# Where each pile lies: the bots' along the top, the shared ones in the middle, and ours below.
MY_HAND, MY_STACK, HEAP = Place("hand", 0), Place("stack", 0), FRect(20, 240, 150, 115)
AREAS = {Place("stock"): HEAP, Place("pot"): HEAP, Place("spent"): HEAP.move(170, 0)}
for seat, (x, y, w, h) in enumerate([(20, 470, 640, 280), (20, 30, 250, 170), (450, 30, 250, 170)]):
    AREAS[Place("hand", seat)] = AREAS[Place("stack", seat)] = FRect(x, y, w, h)
    AREAS[Place("laid", seat)] = AREAS[Place("held", seat)] = FRect(x + w + 10, y, 150, 115)
    AREAS[Place("table", seat)] = FRect(450 + 200 * seat, 130, 175, 240)

game, *rules = sys.argv[1:] or ["trumps"]
deck, players = load_deck("cars"), 2 if game == "trumps" else 3
room = rooms.Room(game, deck, players, rules=" ".join(rules)).sit("Ann").fill()
pygame.init()
screen = pygame.display.set_mode((1260, 760), pygame.SCALED | pygame.RESIZABLE)
font, clock, pngs = pygame.Font(size=20), pygame.Clock(), present.card_pngs(deck, dpi=150)
faces = {code: pygame.image.load(io.BytesIO(png)).convert_alpha() for code, png in pngs.items()}
piles: dict[Place, list[str]] = {place: [] for place in AREAS}  # faces, from the bottom up


def lay_out(view: View) -> None:
    for seat in range(players):
        if isinstance(view, trumps.View):
            own, shown = view.stack or [view.top], view.shown[seat : seat + 1]
            known = [code for code in (own if seat == 0 else shown) if code]  # from the top down
            backs = ["back"] * (view.stack_sizes[seat] - len(known))
            piles[Place("stack", seat)] = backs + known[::-1]
            piles[Place("held", seat)] = [*view.held[seat]]
            piles[Place("pot")], piles[Place("spent")] = [*view.pot], [*view.spent]
        elif isinstance(view, quartet.View):
            piles[Place("hand", seat)] = ["back"] * view.hand_sizes[seat] if seat else [*view.hand]
            piles[Place("laid", seat)] = [c for f in view.quartets[seat] for c in deck.families[f]]
            piles[Place("stock")] = ["back"] * view.stock_size


def spread(place: Place, count: int) -> list[FRect]:
    area, width = AREAS[place], AREAS[place].height * 63 / 88
    step = min(width, (area.width - width) / max(1, count - 1))  # cards overlap if they must
    return [FRect(area.x + n * step, area.y, width, area.height) for n in range(count)]


def draw_table(text: str) -> None:
    screen.fill("#1d6b48")
    screen.blit(font.render(text, True, "white", wraplength=840), (20, 384))
    for place, pile in piles.items():
        for box, face in zip(spread(place, len(pile)), pile, strict=True):
            screen.blit(pygame.transform.smoothscale(faces[face], box.size), box)
        if pile:
            owner = "" if place.seat is None else f"{room.names[place.seat]}, "
            label = font.render(f"{owner}{place.kind}: {len(pile)}", True, "gold")
            screen.blit(label, AREAS[place].move(0, -20))


def next_frame() -> list[tuple[int, int]]:
    """Show what has been drawn, and give the places that were clicked meanwhile."""
    pygame.display.flip()
    clock.tick(60)
    if pygame.event.peek(pygame.QUIT):
        sys.exit()
    return [e.pos for e in pygame.event.get() if e.type == pygame.MOUSEBUTTONDOWN and e.button == 1]


def travel(movement: Movement, text: str) -> None:
    source, target = piles[movement.source], piles[movement.target]
    for face in movement.cards or ["back"] * movement.count:
        index = source.index(face) if movement.cards and face in source else -1
        start, end = spread(movement.source, len(source))[index], spread(movement.target, 1)[0]
        del source[index]
        for frame in range(50 if movement.target.kind == "table" else 15):  # to rest there a while
            x, y, w, h = (a + (b - a) * min(1, frame / 14) for a, b in zip(start, end, strict=True))
            draw_table(text)
            screen.blit(pygame.transform.smoothscale(faces[face], (w, h)), (x, y))
            next_frame()
        is_hidden = movement.target.kind in ("stack", "hand") and movement.target != MY_HAND
        target.insert(0 if is_hidden else len(target), "back" if is_hidden else face)


def clicked(moves: tuple[Move, ...]) -> Move:
    """Wait for a click on a button or on a stat's row. Once the game is over, that never comes."""
    buttons, height = [], min(40, 750 / max(1, len(moves)))
    for number, move in enumerate(moves):
        box = FRect(880, 6 + number * height, 374, height - 2)
        buttons.append((box, move))
        pygame.draw.rect(screen, "gold", box, border_radius=6)
        screen.blit(font.render(room.describe(move), True, "black"), (888, box.centery - 7))
        if isinstance(move, trumps.Call):
            x, y, w, h = present.stat_boxes(deck, piles[MY_STACK][-1])[move.stat]
            left, top, width, tall = spread(MY_STACK, len(piles[MY_STACK]))[-1]
            buttons.append((FRect(left + x * width, top + y * tall, w * width, h * tall), move))
    while True:
        for click in next_frame():
            for box, move in buttons:
                if box.collidepoint(click):
                    return move


view, seen = room.view(0), 0
while True:
    update = room.update(0, since=seen)
    text = " ".join(update.lines)
    for movement in present.movements(view, update.events):
        travel(movement, text)
    view, seen = room.view(0), room.version
    lay_out(view)
    draw_table(text)
    if task := room.bot_task():
        for _ in range(80):  # frames in which to read the text
            next_frame()
        room = room.play(task.seat, task.think())
    else:
        room = room.play(0, clicked(view.legal_moves()))
