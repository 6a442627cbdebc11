#!/usr/bin/env bash
# Installs the cluster's package, and with it Dask, and checks it. The tests start schedulers and
# workers on loopback.
source "$(dirname "$0")/common"

install_numball
install_python_tools
cd cluster
pip install --editable '.[dev]'
mypy
pytest --quiet
