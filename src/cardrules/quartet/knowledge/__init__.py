"""What a seat can know in a game of Quartet."""

from cardrules.quartet.knowledge.knowledge import QuartetKnowledge, begin

__all__ = ["QuartetKnowledge", "begin"]
