#!/usr/bin/env bash
# Builds the wheel, installs it, and checks it away from the checkout.
source "$(dirname "$0")/common"

package=$PWD/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install_python_tools
(cd python && mypy && mypy benches/overhead.py)
pip wheel ./python --no-deps --wheel-dir "$scratch"
pip install --force-reinstall "$scratch"/numball-*-abi3-*.whl

# From here on, `numball` is the wheel's.
PATH=$target/venv/bin:$PATH
cd "$scratch"
python -m zipfile --list numball-*.whl > contents
for file in LICENSE-MIT LICENSE-APACHE py.typed _native.pyi; do
    grep --quiet "$file" contents
done
numball solve | grep '6 guesses at worst, 2337 in total'
python -m mypy.stubtest numball._native
pytest --quiet -p no:cacheprovider "$package/tests"
cp "$package/examples/house-rules.ipynb" .
jupyter execute house-rules.ipynb
