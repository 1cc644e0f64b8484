site_name: cardrules
site_description: The rules of the card games Quartet and Trumps, as a Python library.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.tabs, navigation.footer]
  palette:
    primary: teal

nav:
  - Home: index.md
  - Library:
      - states.md
      - trumps.md
      - quartet.md
      - house-rules.md
      - bots.md
      - research.md
      - own-game.md
  - Front ends:
      - front-end.md
      - formats.md
      - languages.md
  - Decks:
      - decks.md
      - deck-files.md
  - Play:
      - web.md
      - command.md
      - Play now: play/index.html
  - Teach: course.md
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
  - About:
      - how-it-is-built.md
      - performance.md
      - stability.md

extra_css: [style.css]
exclude_docs: images/draw.py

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
