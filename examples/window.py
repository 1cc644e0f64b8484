"""Play in a window: python window.py trumps, or quartet. It needs pygame-ce and the extra print."""

import io
import sys
from collections import defaultdict

import pygame
from pygame import FRect, transform

from cardrules import Move, View, load_deck, present, quartet, rooms, trumps
from cardrules.present import Movement, Place

MINE, HEAP = Place("stack", 0), FRect(760, 480, 150, 115)
AREAS = {Place("stock"): HEAP, Place("pot"): HEAP, Place("spent"): HEAP.move(170, 0)}
for seat, (x, y, height) in enumerate([(20, 450, 300), (20, 34, 115), (560, 34, 115)]):
    AREAS[Place("stack", seat)] = FRect(x, y, 0.8 * height, height)
    AREAS[Place("hand", seat)] = FRect(x, y, 2.3 * height, height)
    beside = FRect(x + 290, y, 220, 115) if seat else FRect(760, 635, 320, 115)
    AREAS[Place("held", seat)] = AREAS[Place("laid", seat)] = beside
    AREAS[Place("table", seat)] = FRect(x, 160, 510, 200) if seat else FRect(290, 450, 440, 200)

deck, (game, *rules) = load_deck("cars"), sys.argv[1:] or ["trumps"]
room = rooms.Room(game, deck, 3, rules=" ".join(rules)).sit("Ann").fill()
pygame.init()
pygame.display.set_caption("Click a stat on your card, or a card in a gold frame")
screen = pygame.display.set_mode((1100, 760), pygame.SCALED | pygame.RESIZABLE)
font, clock, pngs = pygame.Font(size=24), pygame.Clock(), present.card_pngs(deck, dpi=150)
faces = {code: pygame.image.load(io.BytesIO(png)).convert_alpha() for code, png in pngs.items()}
piles = defaultdict[Place, list[str]](list)  # the faces in each place, from the bottom up


def lay_out(view: View) -> None:
    for seat in range(view.players):
        if isinstance(view, trumps.View):
            top = view.top if seat == 0 else view.shown[seat] if view.shown else None
            backs = ["back"] * view.stack_sizes[seat]
            piles[Place("stack", seat)] = [*backs[1:], top] if top else backs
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


def show(text: str, *framed: tuple[FRect, str]) -> list[pygame.Event]:
    """Draw the table, with some cards in a gold frame above it. Give the mouse's events."""
    screen.fill("#1d6b48")
    for place, pile in piles.items():
        for box, face in zip(spread(place, len(pile)), pile, strict=True):
            screen.blit(transform.smoothscale(faces[face], box.size), box)
    for box, face in framed:
        screen.blit(transform.smoothscale(faces[face], box.size), box)
        pygame.draw.rect(screen, "gold", box, width=4, border_radius=8)
    for seat, name in enumerate(room.names):
        label = f"{name}: {len(piles[Place('hand', seat)] + piles[Place('stack', seat)])}"
        screen.blit(font.render(label, True, "gold"), AREAS[Place("hand", seat)].move(0, -22))
    screen.blit(font.render(text, True, "white", wraplength=1060), (20, 368))
    pygame.display.flip()
    clock.tick(60)
    if pygame.event.peek(pygame.QUIT):
        sys.exit()
    return [event for event in pygame.event.get() if hasattr(event, "pos")]


def travel(movement: Movement, text: str) -> None:
    source, target = movement.source, movement.target
    for face in movement.cards or ["back"] * movement.count:
        index = piles[source].index(face) if face in {*piles[source]} - {"back"} else -1
        start, end = spread(source, len(piles[source]))[index], spread(target, 1)[0]
        del piles[source][index]
        for frame in range(60 if target.kind == "table" else 15):  # a card rests on the table
            x, y, w, h = (a + (b - a) * min(1, frame / 14) for a, b in zip(start, end, strict=True))
            show(text, (FRect(x, y, w, h), face))
        hidden = target.kind == "stack" or (target.kind == "hand" and target.seat != 0)
        piles[target].insert(0 if hidden else len(piles[target]), "back" if hidden else face)


def button(move: Move, moves: tuple[Move, ...]) -> tuple[FRect, str]:
    """A call is a row of the top card. Any other move is a card in front of its target."""
    if isinstance(move, trumps.Call):
        top = spread(MINE, len(piles[MINE]))[-1]
        x, y, w, h = present.stat_boxes(deck, piles[MINE][-1])[move.stat]
        return FRect(top.x + x * top.w, top.y + y * top.h, w * top.w, h * top.h), ""
    seat, face = getattr(move, "target", 0), getattr(move, "penalty", getattr(move, "card", ""))
    alike = [other for other in moves if getattr(other, "target", 0) == seat]
    box = spread(Place("table", seat), len(alike))[alike.index(move)]
    return box, deck.families.get(face, [face])[0]  # a family is shown by its first card


def clicked(moves: tuple[Move, ...], text: str) -> Move:
    buttons, hint = {move: button(move, moves) for move in moves}, ""
    while True:
        for event in show(hint or text, *[(box, face) for box, face in buttons.values() if face]):
            under = [move for move in moves if buttons[move][0].collidepoint(event.pos)]
            if under and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                return under[-1]
            hint = room.describe(under[-1]) if under else ""


view, seen = room.view(0), 0
while True:
    update = room.update(0, since=seen)
    text = " ".join(update.lines)
    for movement in present.movements(view, update.events):
        travel(movement, text)
    view, seen = room.view(0), room.version
    lay_out(view)
    if task := room.bot_task():
        for _ in range(60):
            show(text)
        room = room.play(task.seat, task.think())
    else:
        room = room.play(0, clicked(view.legal_moves(), text))
