#!/usr/bin/env bash
# Runs tlint once for annotations, the step summary and SARIF. Its exit code becomes a step
# output, so that the upload can run before the action fails.
set -euo pipefail

lines() { tr -d '\r' <<<"$1"; }

# Forward slashes suit both bash and Windows programs.
temp=${RUNNER_TEMP//\\//}
reports=$(mktemp -d "$temp/tlint-XXXXXX")

args=(check --format github --fail-on "${INPUT_FAIL_ON:-error}")
args+=(--report "markdown=$reports/summary.md" --report "sarif=$reports/tlint.sarif")
if [[ -n ${INPUT_SINCE:-} ]]; then args+=("--since=$INPUT_SINCE"); fi
if [[ -n ${INPUT_CONFIG:-} ]]; then args+=("--config=$INPUT_CONFIG"); fi

while read -r -a words; do
  if ((${#words[@]})); then args+=("${words[@]}"); fi
done < <(lines "${INPUT_ARGS:-}")

args+=(--)
while read -r path; do
  if [[ -n $path ]]; then args+=("$path"); fi
done < <(lines "${INPUT_PATHS:-.}")

code=0
"$temp/tlint-bin/tlint" "${args[@]}" || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"

if ((code <= 1)); then
  cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
  echo "sarif-file=$reports/tlint.sarif" >>"$GITHUB_OUTPUT"
else
  echo "::error title=tlint::tlint could not run; the log of this step says why."
fi
