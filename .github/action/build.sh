#!/usr/bin/env bash
# Builds tlint from the action's own folder into RUNNER_TEMP/tlint-bin.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

# The calling workflow's Go settings are for its own code.
unset GOOS GOARCH GOFLAGS
export CGO_ENABLED=0 GOWORK=off

# The runner downloads an action without its Git history, so the version comes from the ref.
mkdir -p "$RUNNER_TEMP/tlint-bin"
go build -buildvcs=false -ldflags "-X tlint/internal/version.release=${ACTION_REF:-}" \
  -o "$RUNNER_TEMP/tlint-bin/tlint$(go env GOEXE)" ./cmd/tlint
