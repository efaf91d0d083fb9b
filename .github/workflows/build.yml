name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
          cache-dependency-path: vscode-extension/package-lock.json
      # Tests whose editor, browser or server is absent are skipped; .ci/run installs them all.
      - run: mvn --batch-mode --no-transfer-progress --fail-at-end -Pruntime verify
      - uses: actions/upload-artifact@v7
        with:
          name: proef-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            proef-dist/target/proef-*.tar.gz
            proef-dist/target/proef-*.zip
            proef-dist/target/proef-*.vsix
            vscode-extension/target/proef.vsix
            intellij-plugin/target/proef-intellij.zip
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: test-reports-${{ runner.os }}
          path: "*/target/*-reports/"

  scripts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: shellcheck --external-sources proef proef-cli/bin/proef proef-dist/src/build/class-data.sh .ci/run
