"""Where the server's bots think."""

import asyncio

from cardrules.core.moves import Move
from cardrules.rooms import BotTask


class Thinkers:
    async def think(self, task: BotTask, level: str) -> Move:
        return await asyncio.to_thread(task.think)

    def __enter__(self) -> "Thinkers":
        return self

    def __exit__(self, *error: object) -> None:
        pass
