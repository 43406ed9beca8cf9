version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    paths:
      - \.cache/kernel/gophernotes/[^a] # gophernotes' own files, beside our adapter_*.go
    presets: [std-error-handling]
  settings:
    depguard:
      # The layers of docs/architecture.md. Tests may import any package.
      # In lax mode, an allowed prefix overrides a shorter denied one.
      rules:
        reference:
          list-mode: lax
          files: ["${config-path}/reference/**", "!$test"]
          deny: &module
            - {pkg: example.com/broadphase, desc: "public packages import only reference/ and their own directory"}
          allow:
            - example.com/broadphase/reference
        scenefile:
          list-mode: lax
          files: ["${config-path}/scenefile/**", "!$test"]
          deny: *module
          allow:
            - example.com/broadphase/reference
            - example.com/broadphase/scenefile
        figures:
          list-mode: lax
          files: ["${config-path}/figures/**", "!$test"]
          deny: *module
          allow:
            - example.com/broadphase/reference
            - example.com/broadphase/figures
        figures-internal:
          list-mode: lax
          files: ["${config-path}/figures/internal/**", "!$test"]
          deny:
            - {pkg: example.com/broadphase, desc: "figures imports its internal packages, never the reverse"}
          allow:
            - example.com/broadphase/reference
            - example.com/broadphase/figures/internal
            - example.com/broadphase/figures/steptrace
        harness:
          list-mode: lax
          files: ["${config-path}/internal/harness/**", "!$test"]
          deny: &internal
            - {pkg: example.com/broadphase/internal, desc: "see the layers in docs/architecture.md"}
          allow:
            - example.com/broadphase/internal/harness
        course:
          list-mode: lax
          files: ["${config-path}/internal/course/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/course
            - example.com/broadphase/internal/harness
        grader:
          list-mode: lax
          files: ["${config-path}/internal/grader/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/grader
            - example.com/broadphase/internal/course
            - example.com/broadphase/internal/harness
        class:
          list-mode: lax
          files: ["${config-path}/internal/class/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/class
            - example.com/broadphase/internal/grader
            - example.com/broadphase/internal/course
            - example.com/broadphase/internal/harness
        lab:
          list-mode: lax
          files: ["${config-path}/internal/lab/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/lab
            - example.com/broadphase/internal/grader
            - example.com/broadphase/internal/course
        release:
          list-mode: lax
          files: ["${config-path}/internal/release/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/release
            - example.com/broadphase/internal/course
        site:
          list-mode: lax
          files: ["${config-path}/internal/site/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/site
            - example.com/broadphase/internal/release
            - example.com/broadphase/internal/lab
            - example.com/broadphase/internal/course
        bench:
          list-mode: lax
          files: ["${config-path}/internal/bench/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/bench
        cli:
          list-mode: lax
          files: ["${config-path}/internal/cli/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/cli
            - example.com/broadphase/internal/site
            - example.com/broadphase/internal/bench
            - example.com/broadphase/internal/release
            - example.com/broadphase/internal/lab
            - example.com/broadphase/internal/class
            - example.com/broadphase/internal/grader
            - example.com/broadphase/internal/course
        testkit:
          list-mode: lax
          files: ["${config-path}/internal/testkit/**", "!$test"]
          deny: *internal
          allow:
            - example.com/broadphase/internal/testkit
            - example.com/broadphase/internal/lab
            - example.com/broadphase/internal/course
