"""Every word that the importer knows, and what it means in a header or a cell.

Letter case, accents and punctuation do not count.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from cardrules.core.text import fold

Role = Literal["name", "title", "code", "id", "family", "number", "image", "super trump"]
Direction = Literal["high", "low", "unclear"]

_WORD: Final = re.compile(r"[^\W_]+|#")
_CAMEL_CASE: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_PHRASE: Final = 200
LONGEST_HEADER: Final = 500  # a longer one is not taken apart


def words_in(text: str) -> tuple[str, ...]:
    """The folded words of a text. `topSpeed` and `Top_speed` both give `top` and `speed`."""
    return _words_in(text[:_LONGEST_PHRASE])


@lru_cache(maxsize=1024)  # every card of a JSON file has the same fields
def _words_in(text: str) -> tuple[str, ...]:
    spaced = _CAMEL_CASE.sub(" ", unicodedata.normalize("NFKC", text))
    return tuple(map(fold, _WORD.findall(spaced)))


def squash(text: str) -> str:
    """Text as one folded word: `"Super-Trump"` gives `"supertrump"`."""
    return "".join(words_in(text)) or text.strip()


def _words(text: str) -> frozenset[str]:
    return frozenset(map(squash, text.split()))


# --- The words

# These mean a pack's families and nothing else, unlike "group" and "category".
FAMILY: Final = _words(
    "family quartet suit familie quartett famille familia cuarteto quarteto famiglia kwartet "
    "rodzina rodina familj perhe család aile οικογένεια τετράδα семья семейство"
)
ROLES: Final[dict[Role, frozenset[str]]] = {
    "super trump": _words(
        "supertrump toptrump supertrumpf spitzentrumpf supertrunfo supertriunfo superatout "
        "supertroef superasso superatut süperkoz υπερατού σούπερατού суперкозырь trump trumps "
        "trumpf trunfo triunfo atout troef ατού козырь super"
    ),
    "image": _words(
        "image img picture pic photo bild foto imagem imagen immagine afbeelding plaatje obraz "
        "zdjęcie obrázek kuva bilde billede kép resim εικόνα φωτογραφία изображение картинка фото "
        "画像 图片"
    ),
    "family": FAMILY
    | _words(
        "group category gruppe kategorie groupe catégorie grupo categoria gruppo groep grupa "
        "kategoria skupina grupp ryhmä csoport grup ομάδα κατηγορία группа категория グループ 组"
    ),
    "code": _words("code código codice kod kode koodi κωδικός κωδ код コード 代码"),
    "id": _words("id uuid identifier index idx row zeile unnamed lfd lp sıra α/α п/п"),
    "number": _words(
        "number no nr num # nummer número numer n° číslo szám numara αριθμός αρ номер 番号 编号 "
        "letter letra lettre lettera buchstabe γράμμα буква"
    ),
    "name": _words(
        "name nom nombre nome naam navn namn nimi nazwa imię název jméno név nume isim adı "
        "bezeichnung όνομα ονομασία имя название назва שם اسم 名前 名称 名字 이름"
    ),
    "title": _words("title titel titre título titolo tytuł τίτλος"),
}
ANY_ROLE: Final = frozenset(word for known in ROLES.values() for word in known)
# Columns with these words hold the families only if their cells look so.
CLASS: Final = _words(
    "class set series team theme collection faction clan house tribe division league klasse serie "
    "satz thema reihe fraktion classe thème équipe clase tema equipo colección coleção equipe "
    "squadra reeks klas klasa seria zestaw třída sada klass luokka sarja osztály sınıf seri takım "
    "τάξη κλάση σειρά θέμα класс серия набор тема クラス シリーズ 类别 系列"
)
# The ends of longer headers that may mean the same: "Animal class", "Baureihe", "Tiergruppe".
CLASS_ENDINGS: Final = ("class", "klasse", "series", "serie", "reihe", "gruppe", "groep", "familie")
KIND: Final = _words(
    "type kind sort genre typ art sorte gattung tipo género genere soort rodzaj druh tyyppi típus "
    "tür tip τύπος είδος тип вид 種類 タイプ 类型"
)
# The two halves of a name.
FORENAME: Final = _words("first-name given-name forename vorname prénom voornaam förnamn etunimi")
MAKE: Final = _words(
    "make brand maker manufacturer marke hersteller marque constructeur fabricant marca fabricante "
    "costruttore merk marka značka märke merkki μάρκα κατασκευαστής марка производитель "
    "メーカー 品牌 fabrikant genus"
)
SPECIES: Final = _words("species espèce especie")
MODEL: Final = _words("model modell modèle modelo modello malli μοντέλο модель モデル 型号")
SURNAME: Final = _words(
    "surname last-name nachname apellido apellidos sobrenome apelido cognome achternaam nazwisko "
    "příjmení efternamn sukunimi soyadı επώνυμο επίθετο фамилия familienname familienaam"
)
DATE: Final = _words(
    "date dated day born birth birthday dob died built made released release launch launched "
    "founded opened debut discovered introduced start started end since first created updated "
    "datum geboren geburtstag gebaut erschienen né naissance sortie fecha nacimiento lanzamiento "
    "data nascimento nascita dátum päivä päivämäärä tarih tarihi ημερομηνία γέννηση дата 日付 日期 "
    "erstflug gegründet premier lancement fundado geboortedag opgericht γενέθλια ίδρυση"
)
PLACES: Final = _words("range area")  # measures that may also head a column of places
LEVEL: Final = _words("level rating rank grade score stufe niveau nivel livello επίπεδο уровень")
# What cards are often compared on.
MEASURES: Final = _words(
    "speed pace weight mass length height width size power strength price cost age range lifespan "
    "attack defence defense agility stamina intelligence danger rarity difficulty population area "
    "capacity rating rank grade level skill stealth courage geschwindigkeit tempo gewicht länge "
    "höhe größe leistung stärke preis alter seltenheit einwohner vitesse poids longueur hauteur "
    "taille puissance force prix rareté velocidad velocidade velocità peso longitud comprimento "
    "lunghezza altura altezza tamaño tamanho potencia potenza fuerza força forza precio preço "
    "prezzo edad idade snelheid lengte hoogte kracht prijs prędkość waga długość moc siła cena "
    "rychlost váha hastighet vikt längd nopeus paino pituus sebesség súly hız ağırlık uzunluk güç "
    "fiyat ταχύτητα βάρος μήκος ύψος μέγεθος ισχύς δύναμη τιμή ηλικία скорость вес длина высота "
    "размер мощность сила цена 速度 重さ 重量 luck wisdom cunning gefahr kraft ausdauer "
    "intelligenz attaque peligro rareza ataque perigo raridade gevaar zeldzaamheid grootte "
    "leeftijd σπανιότητα κίνδυνος αντοχή"
)
# "Total # of legs" has no comment in it, and "How fast?" has lost no arrow.
OF: Final = _words("of de di von der van per")
PER: Final = _words("per pro par por ανά a an")
QUESTION: Final = _words(
    "how what when wie wieviel was wann combien quel quelle cuánto cuántos cuántas quanto quantos "
    "quanti hoe hoeveel ile jak πόσο πόσα πόσες сколько"
)
# Numbers under these tell cards apart or put them in order, and measure nothing.
SERIAL: Final = _words(
    "serial série seriale inventory inventaire inventario catalogue catalog catálogo isbn sku "
    "registration registro matricola matricule seryjny σειριακός σειράς μητρώου καταλόγου серийный"
)
ORDINAL: Final = frozenset({"st", "nd", "rd", "th", "er", "ème"})
PLACING: Final = _words(
    "rank ranking ranked place placing position pos rang rangliste weltrangliste platz platzierung "
    "classement puesto posición lugar clasificación posição classificação colocação posizione "
    "posto classifica plaats positie ranglijst miejsce pozycja pořadí plats placering sija "
    "sijoitus helyezés sıralama θέση κατάταξη место позиция ранг 順位 排名"
)
NAME_OR_COUNT: Final = _words("nombre")  # a name in Spanish, but a number in French
FRAME_INDEX: Final = _words("index unnamed:0")  # what pandas calls an index, which may hold names
# These add nothing to a role's word: "Card no." is as much a number as "No.".
FILLERS: Final = _words(
    "card is of the in path file url src link karte karten der pfad datei carte carta kaart de la "
    "da do del della κάρτα κάρτας της карты 0"
)

YES: Final = _words(
    "1 x χ х * + ✓ ✔ ✔️ ✅ ☑ ★ ⭐ y yes true ja j wahr waar oui vrai sí sim verdadero verdadeiro "
    "vero tak prawda doğru ano igen evet kyllä ναι αληθές да истина はい 是"
)
NO: Final = _words(
    "0 n no false nein falsch nee onwaar non faux não falso nie fałsz ne nem nej nei hayır "
    "yanlış ei όχι ψευδές нет ложь いいえ 否"
)
MISSING: Final = _words(
    "- -- --- – — − ? ?? ??? n/a nan null none unknown unbekannt k.A. inconnu desconocido "
    "desconhecido sconosciuto onbekend άγνωστο άγνωστη άγνωστος неизвестно"
)

# Alone after a key, as in "Time (min)" or "Marée (basse)", these do not say which way a stat wins.
_LOW_OR_A_UNIT: Final = _words(
    "min minimum mínimo mínima minimal ελάχιστο ελάχιστη klein kleine gering basse petite faible "
    "inférieur baja baixa inferior lage χαμηλό χαμηλή μικρό μικρή"
)
_HIGH_OR_A_UNIT: Final = _words(
    "max maximum máximo máxima maximal μέγιστο μέγιστη groß große haute grande élevé élevée fort "
    "supérieur plus alta superior hoge groot υψηλό υψηλή μεγάλο μεγάλη"
)
DIRECTION_OR_UNIT: Final = _LOW_OR_A_UNIT | _HIGH_OR_A_UNIT
LOW: Final = _LOW_OR_A_UNIT | _words(
    "low lower lowest less least fewer fewest small smaller smallest niedrig niedriger niedrigste "
    "niedrigster kleinste kleiner kleinster weniger bas petit moins menor menos bajo baixo minore "
    "basso meno laag lager laagste lägre lägst lavest mniej μικρότερο μικρότερη μικρότερος "
    "χαμηλότερο χαμηλότερη λιγότερο меньше niższa niższy mniejsza mniejszy düşük küçük geringer "
    "minder minste χαμηλότερος"
)
HIGH: Final = _HIGH_OR_A_UNIT | _words(
    "high higher highest more most big bigger biggest large larger largest greater greatest hoch "
    "hoeher groesser höher höchste höchster größer größte größter mehr haut grand mayor maior más "
    "mais alto maggiore hoog hoger hoogste högre högst więcej μεγαλύτερο μεγαλύτερη μεγαλύτερος "
    "υψηλότερο υψηλότερη περισσότερο больше wyższa wyższy większa większy yüksek büyük meer meeste "
    "groter grootste υψηλότερος"
)
MORE: Final = _words("más mais plus")  # alone it is high, but "más bajo" is low
WINS: Final = _words(
    "win wins winner better best good gewinnt besser sticht gagne mieux gana mejor vence ganha "
    "melhor vince meglio wint beter vinner wygrywa lepiej κερδίζει νικά καλύτερο лучше побеждает "
    "kazanır"
)
LINKS: Final = _words(
    "is the value number ist der wert le est el es o é il più το η ο είναι τιμή je desto die "
    "das la cuanto quanto de het hoe waarde valeur valor όσο τόσο"
)
# These hint at a direction, but "ascending" does not say which end wins.
UNCLEAR: Final = _words(
    "asc desc ascending descending reverse reversed inverse invert inverted loses worse up down "
    "fastest slowest cheapest lightest heaviest oldest youngest newest shortest longest earliest "
    "aufsteigend absteigend croissant décroissant ascendente descendente crescente decrescente "
    "oplopend aflopend αύξουσα φθίνουσα"
)

# The fields of JSON.
CARDS: Final = _words("cards deck karten cartes cartas carte kaarten κάρτες")
FAMILIES: Final = _words(
    "families groups quartets categories familien quartette familles familias kwartetten "
    "οικογένειες"
)
STATS: Final = _words(
    "stats values attributes characteristics properties categories fields werte eigenschaften "
    "kategorien atributos attributs caractéristiques χαρακτηριστικά"
)
STAT: Final = STATS | _words(
    "stat attribute property feature eigenschaft merkmal atributo attribut caractéristique "
    "característica caratteristica eigenschap cecha χαρακτηριστικό характеристика"
)
KEY: Final = _words("key id field")
LABEL: Final = _words("label displayName") | ROLES["name"] | ROLES["title"]
DESCRIPTION: Final = _words("description beschreibung descripción descrição descrizione περιγραφή")
VALUE: Final = _words("value wert valeur valor valore waarde τιμή")
UNIT: Final = _words("unit units einheit unité unidad unidade unità eenheid μονάδα")
DIRECTION: Final = WINS | _words(
    "direction dir order sort compare comparison richtung richting sens dirección direção "
    "direzione κατεύθυνση"
)

YELLOW_CARD: Final = _words(
    "yellow-card κίτρινη-κάρτα gelbe-karte carton-jaune carte-jaune tarjeta-amarilla "
    "carta-amarilla cartão-amarelo carta-amarela cartellino-giallo gele-kaart"
)
RED_CARD: Final = _words(
    "red-card κόκκινη-κάρτα rote-karte carton-rouge carte-rouge tarjeta-roja carta-roja "
    "cartão-vermelho carta-vermelha cartellino-rosso rode-kaart"
)
TOTALS: Final = _words(
    "total totals sum average avg mean summe gesamt durchschnitt totale totaal moyenne σύνολο "
    "μέσος-όρος итого razem toplam"
)

# A bare number may stand beside these. "m" is not here, since 1.2m may mean 1.2 million.
_UNITS: Final = (
    "% ° °c °f mm cm km in ft mi mg kg lb lbs oz ml cc cm³ cm3 m² m2 km² km2 m³ km/h kmh kph mph "
    "m/s kn hp bhp ps cv kw kwh nm rpm ms sec min year day hour kcal kb mb gb usd eur gbp ★ ⭐ "
    "metre meter kilometre kilometer mile feet gram kilo ton tonne litre liter knot second minute"
)
_USUAL_UNITS: Final = frozenset(_UNITS.split())

# The words round a number, as in "about 3", "from 3 to 5" and "3 million".
ROUGHLY: Final = "circa|ap?prox|about|around|etwa|rund|env|environ|cerca de|ongeveer|περίπου|около"
FROM: Final = "from|between|von|de|entre|da|van|od|från|από|от"
TO: Final = "to|and|bis|à|et|a|y|e|hasta|até|tot|do|až|till|ile|έως|ως|με|до"
POWERS: Final = {
    word: power
    for power, text in {
        3: "k thousand thousands tsd tausend mille millier milliers mil mila duizend dzd tys tis "
        "tisíc tusen tuhatta ezer bin χιλ χιλιάδες тыс тысяч тысячи 千",
        4: "万",
        5: "lakh",
        6: "m mi mn million millions mio millionen millón millones mill milhão milhões milione "
        "milioni mln miljoen milion miliony milionów miljon miljoner miljoonaa millió milyon "
        "εκατ εκατομμύριο εκατομμύρια млн миллион миллиона миллионов",
        7: "crore",
        8: "億 亿",
        9: "b bn billion mrd milliarde milliarden md mds milliard milliards bi bilhão bilhões mld "
        "miliardo miliardi miljard miljarder miliard miljardia milliárd milyar δισ δις "
        "δισεκατομμύρια млрд",
        12: "tn trillion bio billionen billions billón billones biljoen trilhão trilhões τρισ трлн",
    }.items()
    for word in _words(text)
}

DOWN_ARROWS: Final = "↓⬇▼▽▾⇩⇓🔽🔻"
ARROWS: Final = DOWN_ARROWS + "↑⬆▲△▴⇧⇑🔼🔺"
_FAILED_SUM: Final = re.compile(r"#\S{1,12}[!?]|#N/[AD]|#NV|Err:\d+|[-+]?(?:[Ii]nf|∞)")

# --- What they mean


def is_missing(text: str) -> bool:
    return len(text) < 20 and not (text[0].isdigit() or text[0] == "#") and squash(text) in MISSING


def is_failed_sum(text: str) -> bool:
    """Whether a cell has what a program writes for a number that it could not work out."""
    return bool(_FAILED_SUM.fullmatch(text))


class RoleHint(NamedTuple):
    """The role whose word is in a header. It is exact in `Name`, but not in `Name of ship`."""

    role: Role | None
    exact: bool

    def is_exactly(self, role: Role) -> bool:
        return self.exact and self.role == role


def role_hint(header: str) -> RoleHint:
    """A header that is only a role's word, apart from fillers, or else one that contains it."""
    found = [word for word in words_in(header) if word not in FILLERS]
    whole = "".join(found).removeprefix("#") or "".join(found)  # some programs write "# name"
    for role, known in ROLES.items():
        # German joins its fillers on: "Kartenname", "Bildpfad".
        if whole in known or whole.removeprefix("karten").removesuffix("pfad") in known:
            return RoleHint(role, exact=True)
    if "in" in words_in(header) and found and found[0] in ROLES["number"]:
        return RoleHint("number", exact=False)  # "No. in family"
    for role, known in ROLES.items():
        if role == "super trump":  # only its long words count here, so "Super power" is a stat
            if any(len(word) > 7 and word in whole for word in known):
                return RoleHint(role, exact=False)
        elif known.intersection(found):
            return RoleHint(role, exact=ANY_ROLE.issuperset(found))  # as in "Family name"
    # German, Dutch and Japanese write "ship name" as one word.
    ends_in_name = whole.endswith(("name", "naam", "navn", "namn", "名", "名称"))
    return RoleHint("name" if ends_in_name else None, exact=False)


def direction(text: str) -> Direction | None:
    """The direction in an arrow, or in a phrase such as `lower wins` or `higherIsBetter`."""
    if arrows := set(text) & set(ARROWS):
        return agreed(["low" if arrow in DOWN_ARROWS else "high" for arrow in arrows])
    rest = set(phrase_words(text)) - WINS - LINKS
    rest = rest - MORE or rest
    if rest and rest <= LOW:
        return "low"
    return "high" if rest and rest <= HIGH else None


def phrase_words(text: str) -> tuple[str, ...]:
    """The words of a remark, even if they are run together as in `HIGHERWINS`."""
    found = words_in(text)
    joined = len(found) == 1 and re.fullmatch("(?:is)?(.+?)(?:is)?(wins|better)", found[0])
    return joined.groups() if joined else found


def agreed(directions: list[Direction | None]) -> Direction | None:
    """The direction that several remarks give. It is unclear if they differ."""
    different: set[Direction] = {better for better in directions if better}
    return "unclear" if len(different) > 1 else next(iter(different), None)


def unit_key(unit: str) -> str:
    """A unit in the form that is compared: `Years` is `year`, but `M` is not `m`."""
    if len(unit) < 2:
        return unit
    unit = unit.casefold().rstrip(".")
    return unit.removesuffix("s") if len(unit) > 3 else unit


@lru_cache(maxsize=1024)
def scale_of(unit: str) -> tuple[int, str]:
    """The power of ten that a unit starts with, and the rest: `Mio. €` gives 6 and `€`."""
    power, rest = 0, list[str]()
    for part in unit.replace("d'", "de ").split():
        if all(map(is_currency, rest)) and squash(part) in POWERS:
            power += POWERS[squash(part)]
        elif not (power and part in OF):
            rest.append(part)
    return power, " ".join(rest)


def is_usual_unit(unit: str) -> bool:
    return unit_key(unit) in _USUAL_UNITS or (is_currency(unit) and " " not in unit)


def is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


# --- Ranked words, such as slow and fast, which a warning can offer as a stat

# From the lowest to the highest. The order is only offered: `ranks=` is what makes a stat.
_STEPS: Final = (
    "never tiny minimal terrible xs winzig minuscule diminuto крошечный",
    "low slow small little weak light short poor bad easy cheap common cold soft quiet mild calm "
    "few rarely harmless beginner novice bronze s niedrig gering langsam klein schwach leicht "
    "kurz schlecht häufig bas basse faible lent petit léger légère court facile commun bajo lento "
    "pequeño débil ligero corto fácil común baixo fraco leve comum basso piccolo debole leggero "
    "laag langzaam traag zwak licht niski niska wolny mały słaby nízký pomalý malý slabý låg "
    "långsam liten svag matala hidas pieni alacsony lassú kicsi düşük yavaş küçük zayıf χαμηλός "
    "αργός μικρός αδύναμος ελαφρύς εύκολος низкий медленный малый маленький слабый лёгкий "
    "低 低い 遅い 小 弱 慢",
    "some sometimes medium middle mid moderate average normal fair ok steady uncommon warm "
    "intermediate silver m mittel mäßig moyen moyenne modéré medio mediano moderado regular "
    "gemiddeld matig średni střední medel keskitaso közepes orta μέτριος μεσαίος κανονικός "
    "средний 中 普通",
    "high fast quick rapid swift big large strong heavy long tall good hard difficult expensive "
    "many much lots often rare hot loud fierce dangerous advanced gold l hoch schnell groß stark "
    "schwer lang gut selten haut élevé rapide grand fort lourd bon difficile alto fuerte pesado "
    "bueno difícil veloce pesante hoog snel groot sterk zwaar wysoki wysoka szybki duży silny "
    "vysoký rychlý velký hög snabb stor korkea nopea suuri magas gyors nagy yüksek hızlı büyük "
    "güçlü υψηλός ψηλός γρήγορος μεγάλος δυνατός βαρύς δύσκολος высокий быстрый большой сильный "
    "тяжёлый 高 高い 速い 大 強 快",
    "always huge giant enormous massive great excellent extreme epic deadly expert platinum xl "
    "riesig episch énorme gigante τεράστιος огромный",
    "legendary mythic colossal xxl legendär légendaire legendario lendário leggendario θρυλικός",
)
_VERY: Final = words_in(
    "very extremely super ultra extra sehr très muy muito molto zeer heel bardzo velmi mycket "
    "erittäin nagyon çok πολύ очень"
)
# "Super Cub" and "Extra 300" are names, and no degrees of anything.
_ADVERBS: Final = {*_VERY, "fairly", "quite", "slightly"} - {"super", "ultra", "extra"}
_GRADE: Final = re.compile(r"[A-FS][-+]?")
MOST_RANKS: Final = 12  # in a column that is offered as ranks. `ranks=` takes any number
_MIDDLE: Final = 2
_STARS: Final = "★⭐*"


def are_ranked(texts: Iterable[str]) -> bool:
    """Whether most of the different texts are words for two or more steps of a scale."""
    different = {text.casefold() for text in texts}
    steps = list(map(_step_of, different)) if len(different) <= MOST_RANKS else []
    return len(set(steps) - {None}) > 1 and 2 * steps.count(None) < len(steps)


def have_degrees(texts: Iterable[str]) -> bool:
    """Whether words that are not known are ranked all the same: `very grumpy`, or `A+` and `B`."""
    different = set(texts)
    if not 1 < len(different) <= MOST_RANKS:
        return False
    if all(map(_GRADE.fullmatch, different)):
        return any(len(text) > 1 for text in different)
    phrases = list(map(words_in, different))
    is_short = max(map(len, phrases)) < 3
    return is_short and any(len(each) == 2 and each[0] in _ADVERBS for each in phrases)


def in_order(texts: Iterable[str]) -> list[str]:
    """The different texts, lowest first. A word that is not known goes in the middle."""
    different = {text.casefold(): text for text in texts}.values()
    return sorted(different, key=lambda text: _MIDDLE if (step := _step_of(text)) is None else step)


def _step_of(text: str) -> float | None:
    """Where a cell such as `very slow` or `★★☆` is on a scale, or `None` if it is on none."""
    if not text.strip(_STARS + "☆\ufe0f "):
        return sum(map(text.count, _STARS))
    found = words_in(text)
    plain = [word for word in found if word not in _VERY]
    if len(plain) != 1 or (step := _STEP_OF.get(_stem(plain[0]))) is None:
        return None
    if len(found) == 1:
        return step
    return step - 0.5 if step < _MIDDLE else step + 0.5


def _stem(word: str) -> str:
    """A folded word without the ending for its gender or number."""
    return word.rstrip("aeiosyαηοσυιаеиоыя") or word


_STEP_OF: Final = {
    _stem(word): step
    for step, text in enumerate(_STEPS)
    for typed in text.split()
    for word in words_in(typed)
}
