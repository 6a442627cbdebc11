#!/usr/bin/env bash
# Builds the checker in verified/ with its proof, and tries it on true and false certificates.
source "$(dirname "$0")/common"

# First, since Lean's folder has a C compiler of its own.
install_numball

if ! command -v lake > /dev/null; then
    version=$(sed 's/.*:v//' verified/lean-toolchain)
    lean=$target/lean-$version
    if [[ ! -x $lean/bin/lake ]]; then
        if ! command -v micromamba > /dev/null; then
            echo "this part needs Lean $version, or micromamba to install it; see docs/verified.md" >&2
            exit 1
        fi
        micromamba create --quiet --yes --prefix "$lean" -c conda-forge "lean4=$version"
    fi
    PATH=$lean/bin:$PATH
fi

cd verified
# Each of these could prove a falsehood, or run other code than the theorem speaks of.
forbidden='sorry|admit|axiom|native|native_decide|bv_decide|unsafe|extern|export|implemented_by'
forbidden+='|csimp|partial|opaque|set_option|macro|macro_rules|notation|elab'
if grep --recursive --include='*.lean' --exclude-dir=.lake -nwE "$forbidden" .; then
    echo "the lines above have a forbidden word" >&2
    exit 1
fi

lake build
lake env lean Axioms.lean | tee .lake/axioms
diff .lake/axioms - << 'END'
'check_sound' depends on axioms: [propext, Classical.choice, Quot.sound]
'tiny_value' depends on axioms: [propext, Classical.choice, Quot.sound]
END

PATH=$PWD/.lake/build/bin:$PATH
python3 ../tests/verified/check.py

# confirm VALUE FLAG...
confirm() {
    numball solve "${@:2}" --certificate .lake/proof.jsonl > /dev/null
    numball-verified .lake/proof.jsonl | grep "^Confirmed: optimal.* value below $1\."
}
confirm 2337
confirm 5625 --rules mastermind --objective average
confirm 26274 --rules bulls-and-cows --objective average
