"""What can be reported or awaited, the sentences about both, and how a typed report is read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Literal, final

import attrs

from cardrules.core import checks
from cardrules.core.deck import is_standard
from cardrules.core.errors import CardRulesError
from cardrules.core.text import folded, matches, nearest
from cardrules.present.words import reading
from cardrules.present.words.sentences import Narrator, describe, with_message
from cardrules.quartet import Asked
from cardrules.quartet.knowledge import family_key

if TYPE_CHECKING:
    from cardrules.quartet.notes import Notes


@attrs.frozen
class Drawn:
    """Cards that were seen as they were drawn: one's own, or another seat's lucky one."""

    seat: int
    cards: tuple[str, ...]


@final
@attrs.frozen
class Awaited:
    """Something that must have happened, and has to be reported before the next ask.

    Attributes:
        report: The method of `Notes` to call, or `None` if either `drew` or `laid` may be due.
        seat: Who gave, drew or laid, if that is certain.
        family: The key of the family that was given or laid, if that is certain.
    """

    report: Literal["gave", "drew", "laid"] | None
    seat: int | None = None
    family: str | None = None

    def _question(self, own_seat: int) -> Sentence:
        if self.seat is None:
            return Sentence("awaits_something")
        if self.report == "drew" and self.seat != own_seat:
            return Sentence("awaits_lucky", seat=self.seat)
        if self.report == "laid" and self.family is None:
            return Sentence("awaits_some_quartet", seat=self.seat)
        return Sentence(f"awaits_{self.report}", seat=self.seat, family=self.family)


class ReportError(CardRulesError):
    """Notes refuse a report, or cannot answer yet. `present.describe` translates it.

    Attributes:
        contradicts: The numbers, from 1, of earlier reports that rule this one out together.
    """

    contradicts: tuple[int, ...] = ()


class Sentence:
    """A message of the language files, by default from their table `notes`.

    Its seats and cards are named only when it is said, so that it can be said in any language.
    """

    def __init__(self, key: str, count: int | None = None, /, **fields: Any) -> None:
        self.key, self.count, self.fields = key, count, fields

    def __call__(self, the: Narrator) -> str:
        fields = {name: _named(name, value, the) for name, value in self.fields.items()}
        return the.say(self.key if "." in self.key else f"notes.{self.key}", self.count, **fields)


def _named(field: str, value: Any, the: Narrator) -> object:
    namers: Any = {"seat": the.seat, "target": the.seat, "card": the.card, "family": the.family}
    namers["cards"] = lambda codes: the.listing(map(the.card, codes))
    namers["problem"] = partial(describe, deck=the.deck, names=the._names, lang=the.lang)
    return namers[field](value) if field in namers and value is not None else value


def refusal(the: Narrator, *sentences: Sentence, contradicts: Iterable[int] = ()) -> ReportError:
    """An error made of some sentences. It is in English, until `describe` translates it."""
    error = ReportError()
    error.contradicts = tuple(contradicts)
    return with_message(error, "notes.refusal", sentences=partial(_paragraph, sentences, the))


def _paragraph(
    sentences: Iterable[Sentence], own: Narrator, names: Sequence[str | None] | None, lang: str
) -> str:
    the = Narrator(own.deck, names=names or own._names, lang=lang)
    return " ".join(sentence(the) for sentence in sentences)


# --- From what a player types to cards, families, seats and reports

_MOST_WORDS: Final = 6  # for one card in a list without commas, or for one player
_MARKS: Final = "¿¡?!.:;"
_VERBS: Final = ("laid", "drew", "gave")


class Reader:
    """Reads what one seat types. A line is one of these, and may leave out all that is plain:

    ann ben mustang yes       an ask: who, whom, for what, and the answer
    ben lays d                who, a verb, and what was laid, drawn or given
    mustang                   just what is awaited
    """

    def __init__(self, the: Narrator, own_seat: int, players: int) -> None:
        self._the, self._deck, self._own = the, the.deck, own_seat
        self._names = {seat: the.seat(seat) for seat in range(players)}

    def one(self, thing: str, text: str) -> str:
        """The code of a `"card"`, or the key of a `"family"`."""
        text = checks.text(text, f"a {thing}", blank=True, error=CardRulesError)
        if found := self._family(text) if thing == "family" else self._card(text):
            return found
        raise self._unknown(thing, text)

    def cards(self, listed: Iterable[str] | str, family: str | None = None) -> tuple[str, ...]:
        """The codes of different cards, from a list or a line. A family narrows what is meant."""
        if isinstance(listed, str):
            codes = [c for part in listed.split(",") for c in self._each_card(part.split(), family)]
        else:
            codes = [self.one("card", text) for text in checks.collection(listed, "the cards")]
        for at, code in enumerate(codes):
            if code in codes[:at]:
                raise refusal(self._the, Sentence("listed_twice", card=code))
        return tuple(codes)

    def report(self, text: str, notes: Notes, last: Asked | None) -> Notes:
        """The notes after a typed line. It may leave out what is awaited or was just asked."""
        words = checks.text(text, "a report", blank=True, error=CardRulesError).split()
        verbs = {at: v for at, word in enumerate(words) if (v := self._keyword(word, *_VERBS))}
        names = " ".join(self._names.values()).split()  # somebody may be called Drew
        sure_verbs = [at for at in verbs if folded(words[at]) not in map(folded, names)]
        for cut in () if sure_verbs else (-2, -1):  # an answer may be two words: "go fish"
            if answer := self._keyword("".join(words[cut:]), "yes", "no"):
                return notes.asked(*self._ask(words[:cut], notes, last), hit=answer == "yes")
        awaited = notes.awaited or Awaited(None)
        if verbs:
            at = min(sure_verbs, default=max(verbs))
            who, verb, what = " ".join(words[:at]), verbs[at], " ".join(words[at + 1 :])
        elif awaited.report and awaited.seat is not None:
            who, verb, what = "", awaited.report, text.strip()
        else:
            raise refusal(self._the, Sentence("not_a_report"))
        if not words and not (verb == "laid" and awaited.family):
            raise self._unknown("family" if verb == "laid" else "card", "")
        due = awaited if awaited.report == verb else Awaited(None)
        seat = self._seat_called(who) if who else due.seat
        if seat is None:
            seat = self._seat_called("") if last is None else last.seat

        asked = family_key(self._deck, last.card) if last else None
        if verb == "laid":
            return notes.laid(seat, what or due.family or asked or "")
        if verb == "gave":
            return notes.gave(*self.cards(what, asked))
        if seat == self._own or last is None:
            return notes.drew(seat, *self.cards(what))
        lucky = what or (last.card if notes.rules.ask == "card" else "")
        return notes.drew(seat, *self.cards(lucky, asked))

    def _ask(self, typed: Sequence[str], notes: Notes, last: Asked | None) -> tuple[int, int, str]:
        """The asker, the target and the thing, from "ben b3" or "Ann asks Ben for B3"."""
        mover = notes.to_move
        if mover is None:  # it will be refused, whoever asks
            mover = last.seat if last else 0
        lang, thing = self._the.lang, notes.rules.ask
        find = self._family if thing == "family" else self._card
        spare = reading.typed_words("fillers", lang) | reading.typed_words("chatter", lang)
        spare -= reading.typed_words("notes_typed.me", lang)
        whole = " ".join(typed).replace(",", " ").split()
        bare: Sequence[str] = [word.strip(_MARKS) for word in whole]
        bare = [word for word in bare if word and folded(word) not in spare]
        for words in (whole, bare):  # a name may hold any word
            for seat, target, rest in self._readings(words, mover):
                if wanted := find(" ".join(rest)):
                    return seat, target, wanted
        # Blame the first word that is not understood.
        for _ in ("asker", "target"):
            bare = next((rest for _, rest in self._seats_opening(bare, ())), bare)
        if len(bare) > 1 and any(find(" ".join(bare[cut:])) for cut in range(1, min(len(bare), 3))):
            self._seat_called(bare[0])
        if bare and find(" ".join(bare)):
            raise self._unknown("player", "")
        raise self._unknown(thing, " ".join(bare))

    def _readings(self, words: Sequence[str], mover: int) -> list[tuple[int, int, Sequence[str]]]:
        """Each asker and target that the words may open with, the likeliest first, and the rest.

        The mover may be left out, and so may the only rival.
        """
        readings = [
            (seat, target, rest)
            for seat, after in self._seats_opening(words, [mover])
            for target, rest in self._seats_opening(after, self._others(seat))
        ]
        readings.sort(key=lambda each: each[0] != mover)
        named = [*self._seats_opening(words, self._others(mover))]
        readings += [(mover, target, rest) for target, rest in named if target != mover]
        if len(self._names) == 2:
            readings += [(mover, 1 - mover, rest) for seat, rest in named if seat == mover]
            readings.append((mover, 1 - mover, words))
        return readings

    def _others(self, seat: int) -> list[int]:
        return [other for other in self._names if other != seat]

    def _seats_opening(
        self, words: Sequence[str], likely: Sequence[int]
    ) -> Iterator[tuple[int, Sequence[str]]]:
        """Each seat that the first few words can name, with the words that are left."""
        for cut in reversed(range(1, min(len(words), _MOST_WORDS) + 1)):
            text = " ".join(words[:cut])
            found = [self._own] if self._keyword(text, "me") else matches(text, self._names)
            if len(found) > 1:
                found = [seat for seat in found if seat in likely]
            if len(found) == 1:
                yield found[0], words[cut:]

    def _seat_called(self, text: str) -> int:
        seat = self._own if self._keyword(text, "me") else reading.only_match(text, self._names)
        if seat is None:
            raise self._unknown("player", text)
        return seat

    def _keyword(self, word: str, *keys: str) -> str | None:
        """The first of some keys of `notes_typed`, such as "yes", that a word stands for."""
        words = {key: reading.typed_words(f"notes_typed.{key}", self._the.lang) for key in keys}
        return next((key for key in keys if folded(word.strip(_MARKS)) in words[key]), None)

    def _each_card(self, words: Sequence[str], family: str | None) -> Iterator[str]:
        """Each card takes as many words as it can."""
        while words:
            doubt: CardRulesError | None = None
            for cut in range(min(len(words), _MOST_WORDS), 0, -1):
                try:
                    if code := self._card(" ".join(words[:cut]), family):
                        break
                except reading.AmbiguousError as error:
                    doubt = doubt or error
            else:
                raise doubt or self._unknown("card", words[0])
            yield code
            words = words[cut:]

    def _card(self, text: str, family: str | None = None) -> str | None:
        deck = self._deck
        by_suit = f"{family}{text}" if family and is_standard(deck) and len(text) == 1 else text
        if found := reading.cards_called(by_suit, self._the):  # among the kings, "h" is enough
            return found[0]
        likely = deck.families[family] if family else ()
        for codes in (likely, [card.code for card in deck]):
            if code := reading.only_match(text, {code: self._the.card(code) for code in codes}):
                return code
        return None

    def _family(self, text: str) -> str | None:
        names, found = self._deck.family_names, reading.families_called(text, self._the)
        if len(found) == 1:
            return found[0]
        return reading.only_match(text, {key: names[key] for key in found or names})

    def _unknown(self, thing: str, text: str) -> ReportError:
        if not text.strip():
            return refusal(self._the, Sentence(f"which_{thing}"))
        the, typed = self._the, checks.echo(text)
        names = {
            "player": self._names.values(),
            "card": [the.card(card.code) for card in self._deck],
            "family": map(the.family, self._deck.families),
        }
        sentences = [Sentence(f"no_such_{thing}", text=typed)]
        if near := nearest(typed, names[thing]):
            sentences.append(
                Sentence("reading.ambiguous", text=typed, options=reading.options_text(near))
            )
        return refusal(the, *sentences)
