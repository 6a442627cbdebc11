#!/usr/bin/env bash
# Saves trees as Python, JavaScript and C++, and plays each against every secret.
source "$(dirname "$0")/common"

need g++ g++
install_numball
python3 tests/source/check.py
