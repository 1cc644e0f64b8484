"""Knowing a column of ranked words, such as slow and fast, so that a warning can offer them."""

import re
from collections.abc import Iterable
from typing import Final

from cardrules.decks.spelling import words_in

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


def _stem(word: str) -> str:
    """A folded word without the ending for its gender or number."""
    return word.rstrip("aeiosyαηοσυιаеиоыя") or word


_STEP_OF: Final = {
    _stem(word): step
    for step, text in enumerate(_STEPS)
    for typed in text.split()
    for word in words_in(typed)
}


def step_of(text: str) -> float | None:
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


def are_ranked(texts: Iterable[str]) -> bool:
    """Whether most of the different texts are words for two or more steps of a scale."""
    different = {text.casefold() for text in texts}
    steps = list(map(step_of, different)) if len(different) <= MOST_RANKS else []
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
    return sorted(different, key=lambda text: _MIDDLE if (step := step_of(text)) is None else step)
