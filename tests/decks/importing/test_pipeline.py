"""The faults and warnings of a whole table."""

import pytest

from cardrules import DeckError


def names(deck):
    return " ".join(card.name for card in deck)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("name,speed\n", "there are no cards"),
        ("Gull,12\nTern,15", "row 1: the header seems to be missing"),
        ("Our boats\nGull,12,3\nTern,15,4", "row 2: the header seems to be missing"),
        ("Gull,12 kn\nTern,15 kn", "header seems to be missing"),
        ("Gull,n/a\nTern,15\nWasp,4", "header seems to be missing"),
        ("Ford,1970\nFiat,1980", "header seems to be missing"),
        ("a,b\n1,2\n3,4", "no column has the cards' names"),
        ("name,speed\nGull,1,200\nTern,9", "row 2: it has 3 cells for 2 columns"),
        ("name,speed,\nGull,1,200,\nTern,9,", "column 3: it has no header"),
        ("name speed size\nGull 1\nTern 9 2\nWasp 3 1", "row 2: it has 2 cells for 3 columns"),
        ("name speed\nBlack Tern 1\nTern 9\nWasp 3", "row 2: it has 3 cells for 2 columns"),
        ('name,speed\n"Gull,12\nTern,15', "row 2, column 1: a quote is not closed"),
        ("name,speed,size\n,12,1\nTern,15,2", "row 2, column 'name': the card has no name"),
        ("Boat name,yard,v\n,Syros,1", "row 2, column 'Boat name': the card has no name"),
        ("code,name\nA1,Gull\nA?,Tern", "row 3, column 'code': 'A\\?' is not a code"),
        ("code,name\nA1,Gull\na1,Tern", "row 3, column 'code': the code A1 is that of row 2"),
        ("name,v (kn),v (mph)\nGull,1,2", "is called 'v' too"),
        ("name,super trump\nGull,x\nTern,maybe", "'maybe' is neither yes nor no"),
    ],
)
def test_a_fault_names_the_file_and_the_place(load, text, message):
    with pytest.raises(DeckError, match=rf"deck\.csv.*{message}"):
        load(text)


@pytest.mark.parametrize(("faults", "lines"), [(3, 3), (20, 20), (50, 21)])
def test_an_error_lists_up_to_twenty_faults(load, faults, lines):
    with pytest.raises(DeckError) as caught:
        load("name,speed\nGull,1\n" + ",2\n" * faults)
    assert len(str(caught.value).splitlines()) == lines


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
