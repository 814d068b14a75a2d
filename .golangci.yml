version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      locale: UK
      mode: restricted # comments only
    revive:
      rules:
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets:
      - std-error-handling # Close on what was only read, and printing
    paths:
      - problems/[^/]+/solutions

formatters:
  enable:
    - gofmt
