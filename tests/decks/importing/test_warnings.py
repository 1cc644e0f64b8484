"""Tables that are easily misread, each in several words, letter cases and languages."""

import pytest

from cardrules import Stat
from tests.decks.importing.tables import names, table


@pytest.mark.parametrize(
    ("text", "expected", "message"),
    [
        ("name,speed\nGull,1\nTern,2\nTotal,3", "Gull Tern", "row 4: .*totals"),
        ("name,speed\nGull,1\nTern,2\nSource: us,", "Gull Tern Source: us", "has no values"),
        ("name,speed,size\nGull,1\nTern,2,3", "Gull Tern", "row 2: it is short of cells"),
        ("name,speed,size\nGull,1,\nTern,2,", "Gull Tern", "'size': it is empty"),
        ("name,size\nGull,1\nTern,big\nWasp,wee", "Gull Tern Wasp", "info and not a stat"),
        (",lower wins\nname,speed\nGull,1\nTern,2", "Gull Tern", "row 1: it is above the header"),
        ("Gull,12oo\nTern,4\nWasp,5", "Tern Wasp", "row 1: it was taken for the header"),
        ("Family,1st,2nd\nSea,Gull,Tern\nAir,Kite,Hawk", "Gull Kite", "each family has one card"),
        ("name,type\nGull,Super Trump\nTern,plain", "Gull Tern", "pass super_trump="),
        ("Gull\nTern\nWasp", "Tern Wasp", "row 1: it was taken for the header"),
        ("code,name\nA1,Gull\nΑ2,Tern", "Gull Tern", "Greek letters"),
        (",Boat,v\n7,Gull,1\n0,Tern,4", "Gull Tern", "column 1: .*left out as row numbers"),
        ("Car,v\n911,300\n500,160\nGolf,200", "911 500 Golf", "'Car': .*cards' names"),
        ("id,v\ngull,3\ntern,1", "gull tern", "'id': .*cards' names"),
        ("Make,Car,v\nVW,Up,1\nVW,Fox,4\nKia,Rio,2\nKia,Ceed,3", "VW VW Kia Kia", "they repeat"),
        ("Storm,Category,v\nAna,3,90\nBob,5,140", "Ana Bob", "'Category': each family has one"),
        (",Gull,Tern\nSpeed (km/h),12,15\nCrew,3,2", "Speed (km/h) Crew", "transpose the sheet"),
        ("name,Life (years)\nGull,10-15\nTern,20-30", "Gull Tern", "info and not a stat"),
        (",Speed\nGull,#DIV/0!\nTern,4\nWasp,5", "Gull Tern Wasp", "'#DIV/0!' is not a number"),
        ("name,super trump\nGull,\nTern,ndiyo", "Gull Tern", "'ndiyo' was read as yes"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(load, text, expected, message):
    with pytest.warns(UserWarning, match=message):
        assert names(load(text)) == expected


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


def test_ranked_words_are_not_taken_for_names_in_silence(warned):
    assert warned("Size,Owl,Span\nsmall,Elf,27\nlarge,Eagle,170")[0]["A1"].name == "Elf"
    assert "add a column" in warned("Size,Span\nsmall,27\nlarge,170")[1]


@pytest.mark.parametrize("name", ["lower wins", "higherIsBetter", "# Ivo"])
def test_a_remark_with_numbers_is_not_made_a_card_in_silence(warned, name):
    assert f"{name!r} was read as a card" in warned(f"name,a,b\n{name},0,1\nNell,41,2")[1]


@pytest.mark.parametrize("header", ["Last name,First name", "ACHTERNAAM,VOORNAAM"])
def test_a_first_name_after_the_surname_is_offered_before_it(warned, header):
    said = warned(f"{header},v\nRoy,Ada,1\nLenz,Bo,5")[1]
    assert f"name_column={header.split(',')[::-1]}" in said


def test_names_that_repeat_beside_their_models_get_a_warning(warned):
    said = warned("Name,Model,v\nKia,Rio,1\nKia,Ceed,2\nFiat,Uno,3\nFiat,Tipo,4")[1]
    assert "name_column=['Name', 'Model']" in said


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


@pytest.mark.parametrize("header", ["série", "Class", "TEAM"])
def test_numbers_that_give_the_families_get_a_warning_since_they_may_be_a_stat(warned, header):
    deck, said = warned(table(header, "1/1/1/2/2/2"))
    assert list(deck.families) == ["1", "2"] and f"stat_columns=[{header!r}]" in said
