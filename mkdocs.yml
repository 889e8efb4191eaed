site_name: lambent
site_description: Parsing as deduction
theme: { name: readthedocs, highlightjs: false }
use_directory_urls: false
hooks: [scripts/manual.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options: { show_root_heading: true, show_source: false, show_signature_annotations: true }
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
not_in_nav: /repository/
nav:
  - index.md
  - Tutorials:
      - tutorials/corpus.md
      - tutorials/meanings.md
      - tutorials/grammar.md
      - new-language.md
  - Guides:
      - dutch.md
      - french.md
      - english.md
      - meanings.md
      - sbn.md
      - entailment.md
      - grammars.md
      - prover.md
      - learning.md
      - lfg.md
      - lfg-glue.md
      - lfg-polish.md
      - search.md
      - pictures.md
      - web.md
      - tagging.md
      - training.md
      - fetch.md
      - scale.md
  - Reference:
      - glossary.md
      - commands.md
      - api.md
      - reference.md
      - records.md
      - formats.md
      - lfg-notation.md
      - chart.md
      - backward.md
      - limits.md
      - architecture.md
      - extending.md
  - Figures:
      - figures/dutch.md
      - figures/french.md
      - figures/english.md
      - figures/universal.md
      - figures/lfg.md
      - figures/meanings.md
      - figures/sbn.md
      - figures/entailment.md
      - figures/interfaces.md
      - figures/scale.md
      - figures/text.md
      - figures/lemmas.md
      - figures/confidence.md
      - figures/tagging.md
      - figures/backward.md
      - figures/prover.md
      - figures/grammars.md
      - figures/learning.md
      - figures/formats.md
      - figures/search.md
      - figures/pictures.md
      - figures/limits.md
