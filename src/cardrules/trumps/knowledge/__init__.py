"""What a seat can know in a game of Trumps."""

from cardrules.trumps.knowledge.knowledge import TrumpsKnowledge, begin

__all__ = ["TrumpsKnowledge", "begin"]
