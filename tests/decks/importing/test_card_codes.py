"""Reading and making codes."""

import pytest

from cardrules import SetupError, quartet, trumps


def codes(deck):
    return " ".join(card.code for card in deck)


@pytest.mark.parametrize(
    ("header", "rows", "expected", "families"),
    [
        ("Code", "b1/b 2/a1/A2", "B1 B2 A1 A2", "B A"),
        ("Karte", "1a/1b/2a/2b", "1A 1B 2A 2B", "1 2"),
        ("id", "c1/c2/d1/d2", "C1 C2 D1 D2", "C D"),
        ("Code", "GR/FR/DE/IT", "A1 A2 A3 A4", "A"),
        ("Engine code", "N54/B58/M20/S65", "A1 A2 A3 A4", "A"),
        ("Family", "Sail/Motor/sail/Motor", "A1 B1 A2 B2", "Sail Motor"),
        ("Family,Number", "C,2/C,1/d,1/d,2", "C2 C1 D1 D2", "C D"),
        ("Famille,Numéro", "Mer,2/Mer,1/Air,1/Air,2", "A2 A1 B1 B2", "Mer Air"),
        ("Gruppe,Buchstabe", "1,b/1,a/2,a/2,b", "1B 1A 2A 2B", "1 2"),
        ("Family,No.", "Sea,1/Sea,2/Air,3/Air,4", "A1 A2 B1 B2", "Sea Air"),
        ("Family,No. in family", "Sea,2/Sea,1/Air,1/Air,2", "A2 A1 B1 B2", "Sea Air"),
        ("Family,Number of masts", "Sea,2/Sea,3/Air,1/Air,1", "A1 A2 B1 B2", "Sea Air"),
        ("Family letter,Family name", "C,Sea/C,Sea/D,Air/D,Air", "C1 C2 D1 D2", "Sea Air"),
        ("Code,Ομάδα", "Γ1,Sea/Γ2,/Δ1,Air/Δ2,", "Γ1 Γ2 Δ1 Δ2", "Sea Air"),
        ("Code", "C-1/c.2/B_1/B-2", "C1 C2 B1 B2", "C B"),
        ("Serie,Nr", "C,2/C,1/D,1/D,2", "C2 C1 D1 D2", "C D"),
        ("Thema,Nr", "Sea,2/Sea,1/Air,1/Air,2", "A2 A1 B1 B2", "Sea Air"),
        ("Set,Card", "C,2/C,1/D,1/D,2", "C2 C1 D1 D2", "C D"),
        ("Ryhmä,Kirjain", "1,B/1,A/2,A/2,B", "1B 1A 2A 2B", "1 2"),
        ("Class,Masts", "C,2/C,1/D,1/D,2", "A1 A2 A3 A4", "A"),
        ("id", "card1/card2/card3/card4", "A1 A2 A3 A4", "A"),
        ("Code,Category", "A1,Sea/A2,Air/B1,Air/B2,Air", "A1 A2 B1 B2", "A B"),
    ],
)
def test_codes_are_read_or_put_together(load, header, rows, expected, families):
    deck = load(f"{header},Name,Speed\n" + "".join(f"{row},Boat,7\n" for row in rows.split("/")))
    assert (codes(deck), " ".join(deck.family_names.values())) == (expected, families)


def test_cards_without_codes_play_trumps_and_quartet_says_what_is_lacking(load):
    deck = load("id,name,speed\n" + "".join(f"c{n},Boat,{n}\n" for n in range(1, 106)))
    assert codes(deck).endswith("Z3 Z4 AA1")
    assert trumps.deal(deck, seed=1).legal_moves()
    with pytest.raises(SetupError, match="family AA lacks 3 cards"):
        quartet.deal(deck)


def test_a_family_that_is_written_once_carries_down(warned):
    deck, said = warned("Family,Name\nSea,Gull\n,Tern\nAir,Kite\n,Hawk")
    assert codes(deck) == "A1 A2 B1 B2" and "row 3, column 'Family'" in said
