- id: symlt
  name: symlt check
  description: Refute wrong steps in the drafts that a commit changes.
  entry: symlt check
  language: python
  files: '(?i)\.(tex|ltx|md|markdown|qmd|rmd|myst|ipynb)$'
  require_serial: true
- id: symlt-errata
  name: symlt errata check
  description: Keep the mistakes of errata.toml from coming back.
  entry: symlt errata check
  language: python
  pass_filenames: false
  always_run: true
