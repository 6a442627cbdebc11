#!/usr/bin/env bash
# Builds the app, checks its scripts, and tries it in Chromium and Firefox against the command's
# answers. It finds the browsers as pages.sh does.
source "$(dirname "$0")/common"

need "${CHROMIUM:-chromium}" chromium fonts-dejavu-core
need "${FIREFOX:-firefox-esr}" firefox-esr fonts-dejavu-core
install_numball

web/build
web/node_modules/.bin/tsc --project web
web/node_modules/.bin/biome ci --error-on-warnings web/app web/tests web/*.js

NUMBALL=$(command -v numball)
CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}")
export NUMBALL CHROMIUM FIREFOX
node --test --test-reporter=spec web/tests/module.test.js web/tests/app.test.js
TEST_BROWSER=firefox node --test --test-reporter=spec web/tests/app.test.js
