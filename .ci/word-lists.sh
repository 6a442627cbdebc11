#!/usr/bin/env bash
# Proves Alex Selby's two totals from `salet` (2022) on the original Wordle lists, which are other
# people's data and so not in this repository. NUMBALL_DATA names a folder with words/.
source "$(dirname "$0")/common"

need_data words
words=$data/words
install_numball

# prove TOTAL FLAGS...
prove() {
    local found
    found=$(numball solve --secrets "$words/secrets.txt" --guess-list "$words/guesses.txt" \
        --feedback positional --first salet --objective average --json "${@:2}")
    if [[ $found == *"\"total\": $1,"* && $found == *'"status": "optimal"'* ]]; then
        echo "ok $*"
    else
        printf 'expected a proof of the total %s:\n%s\n' "$*" "$found" >&2
        return 1
    fi
}

prove 7920
prove 8122 --guesses hard --max-guesses 6
