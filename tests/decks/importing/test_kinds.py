"""Kinds of file that are easily misread, each in several words, letter cases and languages."""

import json
import unicodedata

import pytest

from cardrules import DeckError, Stat, load_deck


def codes(deck):
    return " ".join(card.code for card in deck)


def table(header, cells):
    """A column of these cells between the names and a stat."""
    rows = (f"Boat {n},{cell},{n * 7 + 3}\n" for n, cell in enumerate(cells.split("/")))
    return f"Name,{header},Crew\n" + "".join(rows)


@pytest.mark.parametrize(
    "text",
    [
        "Boat,knots,berths # knots are negated, since lower is better\nGull,1,2\nTern,3,4",
        "Boat;knots;berths;# Stand: Mai 2024\nGull;1;2\nTern;3;4",
        "Boat\tknots\tberths #σχόλιο\nGull\t1\t2\nTern\t3\t4",
        "Boat,knots # negated as lower is better,berths# de waarde is negatief\nGull,1,2\nTern,3,4",
        "Boat,knots,berths#το μικρότερο δεν κερδίζει\nGull,1,2\nTern,3,4",
        "Boat knots berths # from 1 to 10\nGull 1 2\nTern 3 4",
        "Boat,knots,berths // HIGHER WINS\nGull,1,2\nTern,3,4",
    ],
)
def test_a_comment_at_the_end_of_the_header_is_left_out(load, text):
    assert load(text).stats == (Stat("knots"), Stat("berths"))


@pytest.mark.parametrize("title", ["# of legs", "Total # legs", "Engine #2", "# wins", "C# files"])
def test_a_hash_that_means_number_stays_in_the_key(load, title):
    assert load(f"Name,{title}\nGull,7\nTern,3").stats == (Stat(title),)


@pytest.mark.parametrize("comment", ["lower wins", "b: niedrigste gewinnt"])
def test_a_comment_that_only_says_that_lower_wins_gets_a_warning(warned, comment):
    deck, said = warned(f"Name,a,b # {comment}\nGull,1,2\nTern,3,4")
    assert deck.stats == (Stat("a"), Stat("b")) and "comment" in said


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (",HIGHER,LOWER", ("loot", "falls")),
        (",max,min", ("loot", "falls")),
        (",↑,↓\n,Chests taken,Times caught", ("Chests taken", "Times caught")),
        ("label,Chests taken,Times caught\nwins,high,low", ("Chests taken", "Times caught")),
        ("Pirat,Beute (mehr gewinnt),Pannen (weniger gewinnt)", ("Beute", "Pannen")),
        (",μεγαλύτερο,μικρότερο\n,Λεία ↑,Πτώσεις ↓", ("Λεία", "Πτώσεις")),
    ],
)
def test_rows_of_directions_and_labels_stay_out_of_the_keys(load, rows, names):
    deck = load(f"name,loot,falls\n{rows}\nNell,41,2\nBo,12,7\nIvo,58,0")
    assert deck.stats == (Stat("loot", names[0]), Stat("falls", names[1], better="low"))


def test_a_card_whose_text_looks_like_a_direction_is_a_card(load):
    assert len(load("name,trend,v\nMax,↑,n/a\nBo,↓,7\nIvo,↑,3")) == 3


def test_a_row_of_units_is_not_taken_for_labels(load):
    deck = load("name,sleep,people\n,min,million people\nChad,41,2\nPeru,12,7")
    assert [stat.unit for stat in deck.stats] == ["min", "million people"]


@pytest.mark.parametrize(
    "entry",
    [
        {"id": 4, "name": "chill", "value": 6},
        {"ID": "4", "Label": "chill", "Value": "6"},
        {"trait_id": 4, "nome": "chill", "valore": 6},
        {"id": "0b9e6a52-77aa-4c1e-9d0f-3a2b1c4d5e6f", "name": "chill", "wert": 6},
        {"id": 4, "trait": "chill", "value": 6},
        {"id": "chill", "name": "How cold", "value": 6},
    ],
)
def test_a_value_with_a_bare_id_is_called_by_its_name(entry):
    assert load_deck([{"name": "Imp", "traits": [entry]}])["A1"].values == {"chill": 6}


def test_a_list_of_pictures_gives_the_first():
    card = {"name": "Imp", "images": [{"id": 0, "file": "a.png"}, {"id": 1, "file": "b.png"}]}
    assert load_deck([card])["A1"].image == "a.png"


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("CLASS", "a/a/a/b/b", "A1 A2 A3 B1 B2"),
        ("Klasse", "Rot/Blau/Rot/Blau/Rot/Blau", "A1 B1 A2 B2 A3 B3"),
        ("Τύπος", "Α/Α/Β/Β", "Α1 Α2 Β1 Β2"),
        ("Wing", "A/A/A/B/B/B", "A1 A2 A3 B1 B2 B3"),
        ("Group", "1/1/2/2", "1A 1B 2A 2B"),
        ("Family", "2/2/2/5", "2A 2B 2C 5A"),
        ("Type", "sail/motor/sail/oar/sail/motor", "A1 A2 A3 A4 B1 B2"),
        ("Home", "Africa/Africa/Asia/Peru/Asia/Africa", "A1 A2 A3 A4 B1 B2"),
    ],
)
def test_families_are_found_under_other_words_where_the_cells_look_so(
    load, header, cells, expected
):
    assert codes(load(table(header, cells))) == expected


def test_the_only_column_of_text_is_the_names_even_if_it_could_be_families(load):
    assert load("Type,Load\n" + "Tug,1\nBarge,7\n" * 3)["A2"].name == "Barge"


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("GRUPPE", "/Rot/Blau/Rot/-", "C1 A1 B1 A2 C2"),
        ("Famille", "B/A//B", "B1 A1 C1 B2"),
    ],
)
def test_in_an_unsorted_table_an_empty_family_is_not_the_one_above(warned, header, cells, expected):
    deck, said = warned(table(header, cells))
    assert codes(deck) == expected and header in said and deck.family_names["C"] == "C"


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Grip", "LOW/HIGH/MEDIUM"),
        ("Lauf", "langsam/sehr schnell/schnell"),
        ("Allure", "lente/rapide/moyenne"),
        ("Φόρα", "Χαμηλή/Υψηλή/Μέτρια"),
        ("Ход", "низкая/высокая/средняя"),
        ("Luck", "★/★★★/★★"),
        ("Strength", "puny/burly/puny"),
        ("Litter", "3-5/1-2/6-12"),
        ("Debt", "(95)/(70)/130-"),
        ("Rating", "A/C/B+"),
        ("Lap", "1:30/1:45/2:05"),
        ("Marathon", "2:01:09/2:14:04"),
        ("ΣΠΑΝΙΟΤΗΤΑ", "κοινή/σπάνια/θρυλική"),
        ("zeldzaamheid", "gewoon/zeldzaam/gewoon"),
        ("Danger category", "low/high/low/medium"),
        ("Index", "0.93/0.85/0.71"),
        ("Kategorie", "3/3/5/5"),
        ("Category", "1/1/2/3/3"),
        ("Category", "1/2/2/1"),
        ("Bite", "venomous/very venomous/dry"),
        ("Laune", "mürrisch/SEHR MÜRRISCH/heiter"),
        ("Magic", "A+/B/C-"),
        ("Threat level", "wolf/demon/dragon"),
    ],
)
def test_a_column_that_looks_like_a_stat_and_is_none_gets_a_warning(warned, header, cells):
    deck, said = warned(table(header, cells))
    assert deck.stats == (Stat("Crew"),) and repr(header) in said


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Colour", "gold/red/green"),
        ("Range", "Africa/Asia/Africa"),
        ("Kit", "Cub/Super Cub/Extra 300"),
        ("Fact", "Very shy/It sleeps all day"),
        ("Blood", "A+/O-/B+"),
        ("Level crossing", "Ely/Diss"),
        ("Season", "2019-20/2020-21"),
        ("Grip (text)", "low/high"),
        ("Price", "41250/38999/45101/39995"),
        ("Built", "1977/1980"),
        ("Steps per day", "8000/12000/4500"),
        ("Diet", "meat/plants/plants/meat/both"),
        ("Category", "small/small/large/large"),
        ("How many?", "4/9"),
    ],
)
def test_a_correct_column_gets_no_warning(load, header, cells):
    assert len(load(table(header, cells))) == cells.count("/") + 1


@pytest.mark.parametrize(
    "header",
    [
        "? Sleep (h)",
        "Sleep? (h)",
        "Sleep (h)?",
        "Sleep (h) ??",
        "Sleep (h) (?)",
        "Sleep (h) \ufffd",
    ],
)
def test_a_lost_arrow_stays_out_of_the_key_and_gets_a_warning(warned, header):
    deck, said = warned(table(header, "18/3"))
    assert deck.stats[0] == Stat("Sleep", unit="h") and "arrow" in said


def test_a_question_and_an_arrow_in_the_wrong_encoding_are_read(load):
    assert load(table("Flies?", "1/0")).stats[0] == Stat("Flies?")
    assert load(table("Sleep â†“", "18/3")).stats[0] == Stat("Sleep", better="low")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Release date", "45123/31048"),
        ("GEBURTSDATUM", "25569/36526"),
        ("Erstflug", "25569/18264"),
        ("Maiden voyage", "45123/44197/43466/45291"),
    ],
)
def test_dates_that_were_saved_as_numbers_get_a_warning(warned, header, cells):
    assert "dates" in warned(table(header, cells))[1]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Gull,Tern\nTop speed,12,15\nWeight,80,95",
        "ΖΩΟ,Λέων,Τίγρη\nΤΑΧΥΤΗΤΑ,80,60\nΒΑΡΟΣ,190,220",
        "Hero,Power Girl,Thor,Loki,Storm\nSpeed,9,6,7,4\nStrength,4,9,2,5",
        ",Thor,Loki,Storm\nCourage,9,6,7\nCunning,4,10,2\nWit,5,7,9",
        "Name,A,B,C,D,E,F,G,H,I\nWit,9,6,7,4,1,2,3,4,5\nLooks,4,9,2,5,8,7,6,5,4",
        "Merkmal;Möwe;Wespe\nKnoten;12;15\nKojen;8;9",
        ",Gull,Tern,Wasp,Kite\nBerths,2,4,3,6\nTonnage,800,950,400,1200",
        "Tier,Löwe,Pferd,Falke\nZähne,30,40,22\nHerzschlag,450,380,300\nJunge,3,1,4",
    ],
)
def test_a_transposed_sheet_gets_a_warning(warned, text):
    assert "transpose" in warned(text)[1]


@pytest.mark.parametrize(
    "text", ["Model,v\n911,300\n356,180", "MODELL NR.,Land,v\n911,D,3\n356,D,1"]
)
def test_numbers_under_model_are_the_names_if_no_text_is_before_them(load, text):
    deck = load(text)
    assert [card.name for card in deck] == ["911", "356"] and deck.stats == (Stat("v"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<cards>\n<card name='Gull' v='1'/>\n</cards>", "XML"),
        ("\n<!doctype html><table><tr><td>Gull</td></tr></table>", "HTML"),
        ("- name: Gull\n  v: 1\n- name: Tern\n  v: 2", "a line of its own"),
        ("[Gull]\nv=1\nm=2\n[Tern]\nv=3\nm=4", "a line of its own"),
        ("Gull\n1,5\n2\nTern\n3\n4\nWasp\n5\n6", "a line of its own"),
        ('cards = [\n{name: "Gull", v: 1},\n{name: "Tern", v: 2},\n];', "code"),
        ("INSERT INTO cards VALUES ('Gull',1,2);\n" * 4, "code"),
        (json.dumps({"head": ["name"], "rows": [["Gull"]]}), "lists in 'rows'"),
    ],
)
def test_what_is_no_table_is_refused_for_the_true_cause(load, text, cause):
    with pytest.raises(DeckError, match=cause):
        load(text, "deck.dat")


@pytest.mark.parametrize(
    ("header", "both"),
    [
        ("Prénom,Nom", ["Prénom", "Nom"]),
        ("VORNAME,NAME", ["VORNAME", "NAME"]),
        ("Nombre,Apellidos", ["Nombre", "Apellidos"]),
        ("First,Last", ["First", "Last"]),
        ("Vorname,Familienname", ["Vorname", "Familienname"]),
        ("Car make,Car model", ["Car make", "Car model"]),
        ("BRAND NAME,MODEL NAME", ["BRAND NAME", "MODEL NAME"]),
        ("Fabrikant,Type", ["Fabrikant", "Type"]),
        ("genus,species", ["genus", "species"]),
        ("Όνομα,Επώνυμο", ["Όνομα", "Επώνυμο"]),
    ],
)
def test_half_of_a_name_gets_a_warning_whose_cure_works(load, warned, header, both):
    text = f"{header},v\nAda,Roy,1\nBo,Lenz,5"
    assert f"name_column={both}" in warned(text)[1]
    assert [card.name for card in load(text, name_column=both)] == ["Ada Roy", "Bo Lenz"]


def test_a_whole_name_beside_a_surname_gets_no_warning(load):
    assert load("Name,Surname,v\nAda Roy,Roy,1\nBo Lenz,Lenz,5")["A1"].name == "Ada Roy"


@pytest.mark.parametrize("header", ["Baureihe", "TIERGRUPPE", "Animal class"])
def test_unsorted_families_under_a_longer_word_get_a_warning(warned, header):
    assert f"family_column={header!r}" in warned(table(header, "Ox/Elk/Yak/Ox/Ox/Elk"))[1]


def test_a_row_of_directions_may_have_a_name_in_another_language(load):
    deck = load("Naam;buit;straf\nRichting;hoogste wint;laagste wint\nAda;3;40\nBo;5;20")
    assert deck.stats == (Stat("buit"), Stat("straf", better="low"))


def test_ranked_words_are_not_taken_for_names_in_silence(warned):
    assert warned("Size,Owl,Span\nsmall,Elf,27\nlarge,Eagle,170")[0]["A1"].name == "Elf"
    assert "add a column" in warned("Size,Span\nsmall,27\nlarge,170")[1]


def test_a_pictures_path_keeps_its_accents_as_they_are(load):
    path, name = (unicodedata.normalize("NFD", text) for text in ("möwe.png", "Möwe"))
    card = load(f"name,image\n{name}, {path}")["A1"]
    assert (card.name, card.image) == ("Möwe", path)
    assert load_deck([{"name": name, "image": path}])["A1"] == card


def test_a_line_of_millions_of_cells_is_refused(load):
    with pytest.raises(DeckError, match="1,000 columns"):
        load("name,v\nGull,1\nTern,2\n" + "a," * 1_000_002)


@pytest.mark.parametrize(
    "row",
    [
        "meer,minder",
        "PLUS,MOINS",
        "la plus grande,la plus petite",
        "le plus élevé gagne,le plus faible gagne",
        "Alta,Baja",
        "máximo,mínimo",
        "groß,klein",
        "ΥΨΗΛΟ,ΧΑΜΗΛΟ",
        "je höher desto besser,je niedriger desto besser",
        "quanto maior melhor,quanto menor melhor",
    ],
)
def test_a_row_of_directions_is_not_taken_for_units(load, row):
    deck = load(f"name,loot,falls\n,{row}\nNell,41,2\nBo,12,7")
    assert deck.stats == (Stat("loot"), Stat("falls", better="low"))


@pytest.mark.parametrize("remark", ["basse", "máximo", "klein", "plus", "valor mínimo"])
def test_an_adjective_alone_after_a_key_is_no_direction(load, remark):
    assert load(table(f"Tide ({remark})", "4/9")).stats[0] == Stat("Tide", unit=remark)


@pytest.mark.parametrize("remark", ["min value", "the minimum"])
def test_a_phrase_with_min_still_means_that_the_lowest_wins(load, remark):
    assert load(table(f"Tide ({remark})", "4/9")).stats[0] == Stat("Tide", better="low")


@pytest.mark.parametrize("row", ["+,-", ">,<", "H,L", "?,?", "TRUE,FALSE", "ja,nein"])
def test_a_row_of_signs_that_may_be_directions_gets_a_warning(warned, row):
    deck, said = warned(f"name,loot,falls\n,{row}\nNell,41,2\nBo,12,7")
    assert deck.stats == (Stat("loot"), Stat("falls")) and "row 2" in said and "wins" in said


@pytest.mark.parametrize(("row", "units"), [("J,N", ["J", "N"]), ("h,l", ["h", "l"])])
def test_units_of_one_letter_are_not_taken_for_signs(load, row, units):
    assert [stat.unit for stat in load(f"name,a,b\n,{row}\nNell,41,2\nBo,12,7").stats] == units


def test_an_order_of_sorting_in_another_language_is_no_unit(load):
    with pytest.raises(DeckError, match="which way"):
        load("name,loot,falls\n,aufsteigend,absteigend\nNell,41,2\nBo,12,7")


@pytest.mark.parametrize("name", ["lower wins", "higherIsBetter", "# Ivo"])
def test_a_remark_with_numbers_is_not_made_a_card_in_silence(warned, name):
    assert f"{name!r} was read as a card" in warned(f"name,a,b\n{name},0,1\nNell,41,2")[1]


def test_a_header_that_starts_with_a_hash_has_its_names(load):
    assert load("# Name,v\nGull,1\nTern,2")["A2"].name == "Tern"


def test_a_word_for_a_question_inside_a_header_hides_no_lost_arrow(warned):
    assert warned(table("Weight when born ?", "4/9"))[0].stats[0] == Stat("Weight when born")


@pytest.mark.parametrize("header", ["Last name,First name", "ACHTERNAAM,VOORNAAM"])
def test_a_first_name_after_the_surname_is_offered_before_it(warned, header):
    said = warned(f"{header},v\nRoy,Ada,1\nLenz,Bo,5")[1]
    assert f"name_column={header.split(',')[::-1]}" in said


def test_names_that_repeat_beside_their_models_get_a_warning(warned):
    said = warned("Name,Model,v\nKia,Rio,1\nKia,Ceed,2\nFiat,Uno,3\nFiat,Tipo,4")[1]
    assert "name_column=['Name', 'Model']" in said


def test_values_that_are_kept_by_their_ids_are_called_by_their_names():
    traits = {"1": {"name": "chill", "value": 6}, "2": {"name": "glow", "value": 4}}
    assert load_deck([{"name": "Imp", "traits": traits}])["A1"].values == {"chill": 6, "glow": 4}


def test_another_programs_toml_is_told_to_become_csv(load):
    with pytest.raises(DeckError, match="another program's, save the cards as CSV"):
        load('[[boats]]\nname = "Gull"\nspeed = 12', "deck.toml")


@pytest.mark.parametrize(
    ("cells", "typed", "meant"),
    [
        ("Mammals/Mamals/Mammals/Mammals", "Mamals", "Mammals"),
        ("Vögle/Vögel/Vögel/Fische/Fische/Fische", "Vögle", "Vögel"),
        ("ΠΟΥΛΙΑ/ΠΟΥΛΙΑ/ΠΟΥΛΥΑ/Ψάρια/Ψάρια/Ψάρια", "ΠΟΥΛΥΑ", "ΠΟΥΛΙΑ"),
        ("Sea birds/" * 8 + "Fish/" * 20 + "Sea bird", "Sea bird", "Sea birds"),
    ],
)
def test_a_misspelt_family_gets_a_warning(warned, cells, typed, meant):
    deck, said = warned(table("Family", cells))
    assert typed in deck.family_names.values() and repr(typed) in said and repr(meant) in said


@pytest.mark.parametrize(
    "cells",
    [
        "Cats/Cats/Cats/Bats",
        "Type I/Type I/Type I/Type II",
        "Team1/Team1/Team1/Team2",
        "Alkanes/Alkanes/Alkenes/Alkenes",
        "Plants/Plants/Plants/Planets/Stars/Stars/Stars",
    ],
)
def test_families_that_only_look_alike_get_no_warning(load, cells):
    assert set(load(table("Family", cells)).family_names.values()) == set(cells.split("/"))


def test_rows_of_units_and_directions_may_have_a_note(load):
    deck = load("name,mass,note\n,kg,weighed in May\n,lower,agreed\nNell,41,tall\nBo,12,shy")
    assert deck.stats == (Stat("mass", unit="kg", better="low"),) and len(deck) == 2


@pytest.mark.parametrize("header", ["série", "Class", "TEAM"])
def test_numbers_that_give_the_families_get_a_warning_since_they_may_be_a_stat(warned, header):
    deck, said = warned(table(header, "1/1/1/2/2/2"))
    assert list(deck.families) == ["1", "2"] and f"stat_columns=[{header!r}]" in said
