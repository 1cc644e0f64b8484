"""A deal as chance nodes: one for each card of a shuffle, and one for each number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeAlias, cast

from cardrules.core.chance import Answer
from cardrules.core.errors import SetupError
from cardrules.core.kinds import part_of
from cardrules.core.protocols import State
from cardrules.core.registry import game_kind

Question: TypeAlias = tuple[str, ...] | int  # the cards to shuffle, or a limit to stay below


class _Script:
    """A `Chance` that notes its questions. Without answers it shuffles nothing, and says 0."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.questions: list[Question] = []
        self._answers = iter(answers)

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        self.questions.append(given := tuple(cards))
        return list(cast("Sequence[str]", next(self._answers, given)))

    def below(self, limit: int) -> int:
        self.questions.append(limit)
        return cast("int", next(self._answers, 0))


class Dealer:
    """Makes the deals that have the deck, the players and the rules of one state."""

    def __init__(self, like: State) -> None:
        self._deal_with = part_of(game_kind(like), "deal_with", "the OpenSpiel adapter")
        self._arguments = like.deck, like.players, like.rules
        self._deal_with(*self._arguments, script := _Script())
        self._questions = script.questions
        self._options: list[Sequence[object]] = [  # for each question, what its actions mean
            range(question) if isinstance(question, int) else tuple(dict.fromkeys(question))
            for question in self._questions
        ]
        self._nodes = [  # for each chance node, its question and how far the answer has got
            (asked, done)
            for asked, question in enumerate(self._questions)
            for done in range(1 if isinstance(question, int) else len(question))
        ]
        self.length = len(self._nodes)
        self.most_outcomes = max(map(len, self._options), default=0)

    def outcomes(self, actions: Sequence[int]) -> list[tuple[int, float]]:
        """What may follow some actions, and how likely it is. Equal cards are one outcome."""
        asked, done = self._nodes[len(actions)]
        question, options = self._questions[asked], self._options[asked]
        left = Counter(options if isinstance(question, int) else question)
        left.subtract(options[action] for action in actions[len(actions) - done :])
        total = left.total()
        return [(action, count / total) for action, count in enumerate(left.values()) if count]

    def name(self, place: int, action: int) -> str:
        """What an action means at the chance node with this place in the deal."""
        options = self._options[self._nodes[place][0]] if place < self.length else ()
        return f"draw {options[action]}" if 0 <= action < len(options) else f"chance {action}"

    def deal(self, actions: Iterable[int]) -> State:
        """The first state, given an action for every chance node."""
        answers: list[Answer] = []
        rest = iter(actions)
        for question, options in zip(self._questions, self._options, strict=True):
            if isinstance(question, int):
                answers.append(next(rest))
            else:
                answers.append([str(options[action]) for action in islice(rest, len(question))])
        state: State = self._deal_with(*self._arguments, script := _Script(answers))
        if script.questions != self._questions:
            raise SetupError("deal_with must ask the same of its chance, whatever the answers are")
        return state

    def actions(self, answers: Iterable[Answer]) -> list[int]:
        """The actions that give these answers."""
        actions: list[int] = []
        for answer, options in zip(answers, self._options, strict=True):
            actions += [answer] if isinstance(answer, int) else map(options.index, answer)
        return actions
