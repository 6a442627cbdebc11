#!/usr/bin/env bash
# Replays six published trees, which are other people's data and so not in this repository.
# NUMBALL_DATA names a folder with trees/ and words/; docs/tree-files.md says where they come from.
source "$(dirname "$0")/common"

need_data trees
install_numball

# check FILE TOTAL WORST RULES...
check() {
    local found
    if found=$(numball verify "$data/trees/$1" "${@:4}") &&
        [[ $found == *"$3 guesses at worst, $2 in total"* ]]; then
        echo "ok $1"
    else
        printf '%s should give total %s and worst %s:\n%s\n' "$1" "$2" "$3" "$found" >&2
        return 1
    fi
}

wordle=(--secrets "$data/words/secrets.txt" --guess-list "$data/words/guesses.txt" --feedback positional)
check p4c6r-knuth.txt 5801 5 --rules mastermind
check p4c6r-koyama-1.txt 5625 6 --rules mastermind
check p4c6r-koyama-2.txt 5626 5 --rules mastermind
check p4c6r-neuwirth.txt 5662 6 --rules mastermind
check salet.tree 7920 5 "${wordle[@]}"
check salet-hard.tree 8122 6 "${wordle[@]}" --guesses hard
