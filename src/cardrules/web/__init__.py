"""The table in a browser, behind `cardrules serve` and `cardrules site`. It has no public names.

`table` turns a page's messages into a room's actions, and `menu` makes tables from a form. The
server adds `hosting` and `server` to those. `site` writes a static site, and runs its table.
"""

__all__: list[str] = []
