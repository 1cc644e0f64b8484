"""Reading other people's tables. Start at `pipeline.import_deck`, which calls each step in turn.

1. A table. `delimited` and `workbook` give rows of cells, in which `grid` finds the header.
   `json_shapes` finds the cards in JSON, and `json_cards` makes columns of their fields.
   `sheet_view` makes a workbook's cells what the sheet shows.
2. The role of each column, in `roles`.
3. The values: `card_rows`, `card_codes` and `stats`.
4. Warnings, in `doubts`, where the deck may not be the one that was meant.

The steps share `table`, `headers`, `numerals`, `ranks` and `words`.
"""
