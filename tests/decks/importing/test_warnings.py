"""Tables that are easily misread, each in several words, letter cases and languages."""

import pytest

from cardrules import Stat
from tests.decks.importing.tables import names, table


@pytest.mark.parametrize(
    ("text", "expected", "message"),
    [
        ("name,speed\nGull,1\nTern,2\nTotal,3", "Gull Tern", "row 4: .*totals"),
        ("name,speed\nMewa,1\nSowa,2\nRazem,3", "Mewa Sowa", "row 4: .*totals"),
        ("name,speed\nGull,1\nTern,2\nSource: us,", "Gull Tern Source: us", "has no values"),
        ("name,speed,size\nGull,1\nTern,2,3", "Gull Tern", "row 2: it is short of cells"),
        ("name,speed,size\nGull,1,\nTern,2,", "Gull Tern", "'size': it is empty"),
        (",lower wins\nname,speed\nGull,1\nTern,2", "Gull Tern", "row 1: it is above"),
        ("Gull,12oo\nTern,4\nWasp,5", "Tern Wasp", "row 1: it was taken for the header"),
        ("Family,1st,2nd\nSea,Gull,Tern\nAir,Kite,Hawk", "Gull Kite", "each family has one card"),
        ("name,type\nGull,Super Trump\nTern,plain", "Gull Tern", "pass super_trump="),
        ("Gull\nTern\nWasp", "Tern Wasp", "row 1: it was taken for the header"),
        ("code,name\nA1,Gull\nΑ2,Tern", "Gull Tern", "Greek letters"),
        (",Boat,v\n7,Gull,1\n0,Tern,4", "Gull Tern", "column 1: .*left out"),
        ("Car,v\n911,300\n500,160\nGolf,200", "911 500 Golf", "'Car': .*cards' names"),
        ("id,v\ngull,3\ntern,1", "gull tern", "'id': .*cards' names"),
        (
            "Make,Car,v\nVW,Up,1\nVW,Fox,4\nKia,Rio,2\nKia,Ceed,3",
            "VW VW Kia Kia",
            "name_column=.'Make', 'Car'",
        ),
        (",Gull,Tern\nSpeed (km/h),12,15\nCrew,3,2", "Speed (km/h) Crew", "transpose the sheet"),
        (",Speed\nGull,#DIV/0!\nTern,4\nWasp,5", "Gull Tern Wasp", "'#DIV/0!' is not a number"),
        (
            "Time,Boat,v\n2024/01/05 10:00,Gull,1\n5.1.2024,Tern,4",
            "Gull Tern",
            "'Time': it is info",
        ),
        ("Size,Owl,Span\nsmall,Elf,27\nlarge,Eagle,170", "Elf Eagle", "ranks="),
        ("Size,Span\nsmall,27\nlarge,170", "small large", "add a column"),
        ("name,a,b\nlower wins,0,1\nNell,41,2", "lower wins Nell", "read as a card"),
        ("name,a,b\n# Ivo,0,1\nNell,41,2", "# Ivo Nell", "read as a card"),
        ("name,super trump\nGull,\nTern,ndiyo", "Gull Tern", "'ndiyo' was read as yes"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(load, text, expected, message):
    with pytest.warns(UserWarning, match=message):
        assert names(load(text)) == expected


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Lauf", "langsam/sehr schnell/schnell"),
        ("Φόρα", "Χαμηλή/Υψηλή/Μέτρια"),
        ("Ход", "низкая/высокая/средняя"),
        ("Luck", "★/★★★/★★"),
        ("Strength", "puny/burly/puny"),
        ("Score", "3-1/2-0/4-2"),
        ("Room", "2²/3²/4²"),
        ("Ht", "6-9/6-11/6-2"),
        ("Speed", "up to 40/bis zu 30/over 100"),
        ("Tall", "5 ft 11 in/6 ft 2 in"),
        ("Born", "3 May 1990/2020-01-02"),
        ("Season", "2019-20/2020-21"),
        ("Debt", "(95)/(70)/130-"),
        ("Rating", "A/C/B+"),
        ("Lap", "1:30/2:01:09"),
        ("ΣΠΑΝΙΟΤΗΤΑ", "κοινή/σπάνια/θρυλική"),
        ("zeldzaamheid", "gewoon/zeldzaam/gewoon"),
        ("Danger category", "low/high/low/medium"),
        ("Index", "0.93/0.85/0.71"),
        ("Category", "1/2/2/1"),
        ("Bite", "venomous/very venomous/dry"),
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
        ("Surname", "Boat/Boat"),
        ("Family", "Cats/Cats/Cats/Bats"),
        ("Family", "Type I/Type I/Type I/Type II"),
        ("Family", "Alkanes/Alkanes/Alkenes/Alkenes"),
        ("Family", "Plants/Plants/Plants/Planets/Stars/Stars/Stars"),
        ("Colour", "gold/red/green"),
        ("Range", "Africa/Asia/Africa"),
        ("Kit", "Cub/Super Cub/Extra 300"),
        ("Fact", "Very shy/It sleeps all day"),
        ("Blood", "A+/O-/B+"),
        ("Level crossing", "Ely/Diss"),
        ("Engine", "V8/C4/KB5"),
        ("Photo", "1.png/2.png"),
        ("Grip (text)", "low/high"),
        ("Price", "41250/38999/45101/39995"),
        ("Diet", "meat/plants/plants/meat/both"),
        ("Category", "small/small/large/large"),
        ("How many?", "4/9"),
    ],
)
def test_a_correct_column_gets_no_warning(load, header, cells):
    assert len(load(table(header, cells))) == cells.count("/") + 1


@pytest.mark.parametrize(
    "text",
    [
        "Name,Gull,Tern\nTop speed,12,15\nWeight,80,95",
        "ΖΩΟ,Λέων,Τίγρη\nΤΑΧΥΤΗΤΑ,80,60\nΒΑΡΟΣ,190,220",
        "Hero,Power Girl,Thor,Loki,Storm\nSpeed,9,6,7,4\nStrength,4,9,2,5",
        ",Thor,Loki,Storm\nCourage,9,6,7\nCunning,4,10,2\nWit,5,7,9",
        "Name,A,B,C,D,E,F,G,H,I\nWit,9,6,7,4,1,2,3,4,5\nLooks,4,9,2,5,8,7,6,5,4",
        ";Löwe;Tiger;Bär\nZähne;30;28;42\nKrallen;18;18;20\nFarbe;gelb;rot;braun",
        ",Ava,Bo,Cy\n"
        + "".join(f"Feat {c},{n},{n + 2},{n + 1}\n" for n, c in enumerate("uvwxyz", 3)),
        "Merkmal;Möwe;Wespe\nKnoten;12;15\nKojen;8;9",
        ",Gull,Tern,Wasp,Kite\nBerths,2,4,3,6\nTonnage,800,950,400,1200",
        "Tier,Löwe,Pferd,Falke\nZähne,30,40,22\nHerzschlag,450,380,300\nJunge,3,1,4",
    ],
)
def test_a_transposed_sheet_gets_a_warning(warned, text):
    assert "transpose" in warned(text)[1]


@pytest.mark.parametrize(
    ("header", "cells", "named"),
    [
        ("Release date", "45123/31048", "dates"),
        ("GEBURTSDATUM", "25569/36526", "dates"),
        ("Maiden voyage", "45123/44197/43466/45291", "dates"),
        ("Baureihe", "Ox/Elk/Yak/Ox/Ox/Elk", "family_column='Baureihe'"),
        ("Animal class", "Ox/Elk/Yak/Ox/Ox/Elk", "family_column='Animal class'"),
        ("série", "1/1/1/2/2/2", r"taken for families.*stat_columns=\['série'\]"),
        ("Family", "Mammals/Mamals/mammals/Mammals", "'Mamals'.*'[Mm]ammals'"),
        ("Family", "Vögle/Vögel/Vögel/Fische/Fische/Fische", "'Vögle'.*'Vögel'"),
        ("Family", "Sea birds/" * 8 + "Fish/" * 20 + "Sea bird", "'Sea bird'.*'Sea birds'"),
    ],
)
def test_doubtful_dates_and_families_get_a_warning(load, header, cells, named):
    with pytest.warns(UserWarning, match=named):
        load(table(header, cells))


@pytest.mark.parametrize(
    ("header", "both"),
    [
        ("Prénom,Nom", ["Prénom", "Nom"]),
        ("ACHTERNAAM,VOORNAAM", ["VOORNAAM", "ACHTERNAAM"]),
        ("Όνομα,Επώνυμο", ["Όνομα", "Επώνυμο"]),
        ("First,Last", ["First", "Last"]),
        ("BRAND NAME,MODEL NAME", ["BRAND NAME", "MODEL NAME"]),
        ("Fabrikant,Type", ["Fabrikant", "Type"]),
        ("genus,species", ["genus", "species"]),
        ("Name,Model", ["Name", "Model"]),
    ],
)
def test_half_of_a_name_gets_a_warning_whose_cure_works(load, warned, header, both):
    text = f"{header},v\nKia,Rio,1\nKia,Ceed,2\nFiat,Uno,3\nFiat,Tipo,4"
    assert f"name_column={both}" in warned(text)[1]
    halves = dict(zip(header.split(","), ["Kia", "Rio"], strict=True))
    assert load(text, name_column=both)["A1"].name.split() == [halves[title] for title in both]


def test_a_blank_corner_over_the_names_of_cards_gets_no_warning(load):
    rows = "".join(
        f"{name},{n + 2},{n + 30},{n + 900}\n" for n, name in enumerate(["Ox", "Elk", "Yak"])
    )
    assert names(load(",Sneak,Teeth,Ears\n" + rows)) == "Ox Elk Yak"
