#!/usr/bin/env bash
# Runs the examples of every page but the README, which .ci/run begins with.
source "$(dirname "$0")/common"

need dot graphviz
need openssl openssl
install_numball
install_python_tools
python .ci/examples.py docs/*.md CHANGELOG.md reports/*.md {crates/*,python}/README.md
