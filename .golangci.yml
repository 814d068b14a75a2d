version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  disable:
    - govet # go vet runs by itself
  settings:
    depguard:
      # cmd → cli → course → class (and author beside it) → config → runner → problems → leaves
      rules:
        leaves:
          files: ["${config-path}/internal/text/**", "${config-path}/internal/archive/**", "${config-path}/internal/authoring/**"]
          deny:
            - &problems {pkg: github.com/judge/judge/problems, desc: imports run one way}
            - &reference {pkg: github.com/judge/judge/reference/, desc: imports run one way}
            - &testcases {pkg: github.com/judge/judge/testcases, desc: imports run one way}
            - &runner {pkg: github.com/judge/judge/runner, desc: imports run one way}
            - &config {pkg: github.com/judge/judge/internal/config, desc: imports run one way}
            - &author {pkg: github.com/judge/judge/internal/author/, desc: imports run one way}
            - &class {pkg: github.com/judge/judge/internal/class/, desc: imports run one way}
            - &course {pkg: github.com/judge/judge/internal/course/, desc: imports run one way}
            - &cli {pkg: github.com/judge/judge/internal/cli, desc: imports run one way}
        problems:
          files: ["${config-path}/problems/**", "${config-path}/reference/**", "${config-path}/testcases/**", "${config-path}/internal/fingerprint/**"]
          deny: [*runner, *config, *author, *class, *course, *cli]
        runner:
          files: ["${config-path}/runner/**"]
          deny: [*config, *author, *class, *course, *cli]
        config:
          files: ["${config-path}/internal/config/**"]
          deny: [*author, *class, *course, *cli]
        author:
          files: ["${config-path}/internal/author/**"]
          deny: [*class, *course, *cli]
        class:
          files: ["${config-path}/internal/class/**"]
          deny: [*author, *course, *cli]
        course:
          files: ["${config-path}/internal/course/**"]
          deny: [*author, *cli]
        tools:
          files: ["$all", "!$test", "!${config-path}/internal/tools/**"]
          deny:
            - {pkg: github.com/judge/judge/internal/tools/, desc: it is for tests and tools only}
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
    staticcheck:
      # The defaults, less the five that need every library compiled once more, into staticcheck's own form.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -S1011, -SA4017, -SA4018, -SA4023, -SA5012]
  exclusions:
    presets:
      - std-error-handling # Close on what was only read, and printing
    rules:
      - linters: [staticcheck] # It is deprecated only for callers outside this module.
        text: '^SA1019: (.*\.)?Kit is deprecated'
    paths:
      - problems/[^/]+/solutions

formatters:
  enable:
    - gofmt
