site_name: cardrules
site_description: The rules of the card games Quartet and Trumps, as a Python library.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer]
  palette:
    primary: teal

nav:
  - Getting started: index.md
  - Play now: play/index.html
  - The games:
      - trumps.md
      - quartet.md
      - house-rules.md
      - notes.md
  - Decks:
      - decks.md
      - balance.md
      - printing.md
      - decks-in-python.md
      - deck-files.md
  - Front ends:
      - command.md
      - web.md
      - web-page.md
      - states.md
      - front-end.md
      - rooms.md
      - present.md
      - languages.md
      - formats.md
      - web-protocol.md
  - Bots and research:
      - bots.md
      - deduction.md
      - pettingzoo.md
      - openspiel.md
      - testing.md
      - own-game.md
  - Teaching: course.md
  - Reference:
      - reference/cardrules.md
      - reference/trumps.md
      - reference/quartet.md
      - reference/records.md
      - reference/deduction.md
      - reference/bots.md
      - reference/rooms.md
      - reference/analysis.md
      - reference/present.md
      - reference/pettingzoo.md
      - reference/openspiel.md
      - reference/testing.md
      - performance.md
      - stability.md

hooks: [mkdocs_hook.py]

validation:
  omitted_files: warn
  anchors: warn

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_signature_annotations: true
            show_labels: false
            group_by_category: false
            show_source: false
            show_symbol_type_heading: true
            show_root_heading: true
            heading_level: 1
