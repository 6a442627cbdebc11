#!/usr/bin/env bash
# Packages the last commit as for publishing, builds the packages outside the checkout, and runs the
# main job with them. Only our own crates are compiled, without optimisation: the dependencies are
# those of the release build.
source "$(dirname "$0")/common"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/clone"
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target
(cd clone && cargo package --quiet --workspace --exclude numball-python --exclude numball-web --no-verify)

# A workspace in which the packaged libraries stand in for the published ones.
mkdir unpacked
cd unpacked
cp ../clone/Cargo.lock .
printf '[workspace]\nmembers = ["numball*"]\nresolver = "3"\n' > Cargo.toml
for package in ../target/package/*.crate; do
    crate=$(basename "${package%-[0-9]*}")
    mkdir "$crate"
    tar -xzmf "$package" -C "$crate" --strip-components 1
    ls "$crate"/{LICENSE-APACHE,LICENSE-MIT,README.md} > /dev/null
    printf '[profile.release.package.%s]\nopt-level = 0\n' "$crate" >> Cargo.toml
    if [[ $crate != numball ]]; then
        printf '[patch.crates-io.%s]\npath = "%s"\n' "$crate" "$crate" >> Cargo.toml
    fi
done

ours=$(cargo tree --package numball-check --prefix none | grep --count '^numball')
if ((ours != 1)); then
    echo "the checker must use no other crate of ours" >&2
    exit 1
fi

CARGO_BUILD_BUILD_DIR=$target cargo build --quiet --release --bins --package numball --package numball-check
PATH=$scratch/target/release:$PATH
numball solve --certificate proof.cert | grep '6 guesses at worst, 2337 in total'
numball-check proof.cert | grep "Confirmed: optimal. The tree's total is 2337"
numball reproduce --only Knuth | grep '1 of 1 results agree'
