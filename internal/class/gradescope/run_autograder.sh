#!/usr/bin/env bash
# Gradescope runs this for each submission.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
results=$root/results/results.json

# The autograder overwrites this, unless it is killed.
mkdir -p "$root/results"
echo '{"score":0,"output_format":"text","output":"Grading did not finish, so this 0 is not your mark. Submit again, and tell your instructor if it happens twice."}' >"$results"

. "$root/source/go.env"
cd "$root/source/course"
# One child process at a time fits in 768 MB.
GOMAXPROCS=1 GOPROXY=off exec ../autograder ../assignment.yaml "$root/submission" "$results"
