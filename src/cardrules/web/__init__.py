"""The table in a browser, behind `cardrules serve` and `cardrules site`. It has no public names."""

__all__: list[str] = []
