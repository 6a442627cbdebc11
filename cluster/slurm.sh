#!/bin/sh
# Finishes a proof that `numball split` has begun, with one Slurm job array for each round.
# Run it on a shared disk: sh slurm.sh DIR [FLAGS OF numball merge]
# TASKS is the most tasks in an array. They share out the jobs, however many there are.
set -eu
proof=${1:?give the folder of the proof}
shift
most=${TASKS:-1000}
todo=$(mktemp todo.XXXXXX)
trap 'rm -f "$todo"' EXIT
trap 'exit 130' HUP INT TERM
tried=
while :; do
    numball merge "$proof" --missing > "$todo"
    [ -s "$todo" ] || break
    if [ "$(cksum < "$todo")" = "$tried" ]; then
        echo 'error: no job gave a result; see above, and slurm.log' >&2
        exit 2
    fi
    tried=$(cksum < "$todo")
    jobs=$(wc -l < "$todo")
    tasks=$((jobs < most ? jobs : most))
    # A job that Slurm stops is missing at the next merge, so --time need only fit the longest job.
    sbatch --wait --array="1-$tasks" --mem=2G --time=4:00:00 --output=slurm.log --open-mode=append \
        --wrap "awk -v task=\$SLURM_ARRAY_TASK_ID '(NR - task) % $tasks == 0' $todo |
            tr '\\n' '\\0' | xargs -0 -n 1 numball work --threads 1 --memory 1GiB" || true
done
numball merge "$proof" "$@"
