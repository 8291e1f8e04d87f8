version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(time\.(Now|Since|Until)|store\.Store\.(Update|View))$
          msg: the time comes with the call, and only the core opens transactions
    gocritic:
      disabled-checks: [ifElseChain, singleCaseSwitch]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB,*testing.B"}]
        - name: error-return
        - name: receiver-naming
    # Which of our packages may import which. Tests are free to use real parts.
    depguard:
      rules:
        engine:
          list-mode: strict
          files: ["${base-path}/engine/**", "!$test"]
          allow: [$gostd, pegmine/engine]
        locales:
          list-mode: lax
          files: ["${base-path}/locales/**", "!$test"]
          allow: [pegmine/locales]
          deny: &others
            - pkg: pegmine/
              desc: the layers in docs/architecture.md forbid it
        render:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          allow: [pegmine/render, pegmine/engine, pegmine/locales, pegmine/internal/tile]
          deny: *others
        tile:
          list-mode: lax
          files: ["${base-path}/internal/tile/**", "!$test"]
          allow: [pegmine/internal/tile, pegmine/engine]
          deny: *others
        chart:
          list-mode: strict
          files: ["${base-path}/internal/chart/**", "!$test"]
          allow: [$gostd, pegmine/internal/tile]
        points:
          list-mode: strict
          files: ["${base-path}/internal/points/**", "!$test"]
          allow: [$gostd, pegmine/engine]
        terms:
          list-mode: strict
          files: ["${base-path}/internal/terms/**", "!$test"]
          allow: [$gostd]
        trial:
          list-mode: lax
          files: ["${base-path}/internal/trial/**", "!$test"]
          deny: [{pkg: pegmine/internal/app, desc: the layers in docs/architecture.md forbid it}]
        demo:
          list-mode: lax
          files: ["${base-path}/internal/demo/**", "!$test"]
          allow: [pegmine/internal/games, pegmine/store, pegmine/engine, pegmine/internal/playground, pegmine/internal/standin]
          deny: *others
        store:
          list-mode: lax
          files: ["${base-path}/store/**", "!$test"]
          allow: [pegmine/store, pegmine/engine, pegmine/internal/points, pegmine/internal/terms]
          deny: *others
        bot:
          list-mode: lax
          files: ["${base-path}/bot/**", "!$test"]
          allow: [pegmine/bot, pegmine/engine, pegmine/render, pegmine/locales, pegmine/store, pegmine/internal/games, pegmine/internal/points, pegmine/internal/terms, pegmine/internal/tile, pegmine/internal/chart, pegmine/internal/discord/invite]
          deny: *others
        games:
          list-mode: strict
          files: ["${base-path}/internal/games/**", "!$test"]
          allow: [$gostd, golang.org/x/sync, pegmine/internal/games, pegmine/internal/points, pegmine/internal/terms, pegmine/engine, pegmine/store]
        player:
          list-mode: lax
          files: ["${base-path}/internal/player/**", "!$test"]
          allow: [pegmine/internal/player, pegmine/internal/standin, pegmine/engine]
          deny: *others
        discord:
          list-mode: lax
          files: ["${base-path}/internal/discord/**", "!$test"]
          allow: [pegmine/internal/discord]
          deny: *others
        standin:
          list-mode: lax
          files: ["${base-path}/internal/standin/**", "!$test"]
          allow: [pegmine/internal/standin]
          deny: *others
        playground:
          list-mode: lax
          files: ["${base-path}/internal/playground/**", "!$test"]
          allow: [pegmine/internal/playground, pegmine/internal/standin]
          deny: *others
        config:
          list-mode: lax
          files: ["${base-path}/internal/config/**", "!$test"]
          allow: [pegmine/internal/config]
          deny: *others
        monitor:
          list-mode: lax
          files: ["${base-path}/internal/monitor/**", "!$test"]
          allow: [pegmine/internal/monitor]
          deny: *others
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # Tests hold other languages and deliberate typing mistakes.
      - path: _test\.go
        linters: [misspell, forbidigo]
      - path-except: ^(bot|engine|render|internal/games)/
        linters: [forbidigo]
      - path: ^internal/games/core\.go
        text: store\.(Update|View)

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
