#!/usr/bin/env bash
# Checks the pages' scripts and styles, drives the pages in Chromium and the page of a tree in Firefox
# too, and renders the DOT files. It needs Node.js 20 or later. The browsers, Graphviz and pdfinfo are
# installed from Debian if they are missing; CHROMIUM and FIREFOX name browsers that are not on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
command -v "${FIREFOX:-firefox-esr}" >/dev/null || missing+=(firefox-esr)
command -v dot >/dev/null || missing+=(graphviz)
command -v pdfinfo >/dev/null || missing+=(poppler-utils)
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core
fi

npm ci --prefix tests/pages --no-audit --no-fund
tests/pages/node_modules/.bin/biome ci --error-on-warnings crates/report/assets tests/pages/{,tree/}*.js

NUMBALL=$(.ci/build)
CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}")
export NUMBALL CHROMIUM FIREFOX
node --test --test-concurrency=1 --test-reporter=spec tests/pages/*.test.js
TEST_BROWSER=firefox node --test --test-reporter=spec tests/pages/tree.test.js
