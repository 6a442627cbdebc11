#!/usr/bin/env bash
# Lints and type-checks the pages' scripts, drives the pages in Chromium and the page of a tree in Firefox
# too, and renders the DOT files. It needs Node.js 20 or later. The browsers, Graphviz and pdfinfo are
# installed from Debian if they are missing; CHROMIUM and FIREFOX name browsers that are not on the PATH.
# Playwright stays at 1.64, since later versions send a command that Firefox ESR 153 does not know.
source "$(dirname "$0")/common"

need "${CHROMIUM:-chromium}" chromium fonts-dejavu-core
need "${FIREFOX:-firefox-esr}" firefox-esr fonts-dejavu-core
need dot graphviz
need pdfinfo poppler-utils
install_numball

npm ci --prefix tests/pages --no-audit --no-fund
tests/pages/node_modules/.bin/biome ci --error-on-warnings crates/report/assets tests/pages/{,tree/}*.js

tests/pages/node_modules/.bin/tsc --project crates/report/assets

NUMBALL=$(command -v numball)
CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}")
export NUMBALL CHROMIUM FIREFOX
node --test --test-concurrency=1 --test-reporter=spec tests/pages/*.test.js
TEST_BROWSER=firefox node --test --test-reporter=spec tests/pages/tree.test.js
