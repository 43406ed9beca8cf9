# Publishes the site to GitHub Pages: see docs/site.md.
#
# This repository holds the solutions, so only the directory that `site` writes is uploaded, and nothing is
# published until the repository's variable SITE is set to `all`, or an assignment file's path.
name: site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: site
jobs:
  build:
    if: vars.SITE != ''
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go run . site --out "$RUNNER_TEMP/site" --assignment "$ASSIGNMENT"
        env:
          ASSIGNMENT: ${{ vars.SITE != 'all' && vars.SITE || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
