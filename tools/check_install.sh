#!/usr/bin/env bash
# Installs the committed judge as a user would, from a wheel and from git, and plays every game.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"

install_and_play() {
  local place=$scratch/$1 games game
  "${PYTHON:-python3}" -m venv "$place"
  "$place/bin/python" -m pip install --quiet --constraint "$checkout/requirements.lock" "$2"
  "$place/bin/judge" scaffold border-war --out "$place/border-war" >/dev/null
  "$place/bin/python" -m pip install --quiet "$place/border-war[test]"
  "$place/bin/pytest" --quiet "$place/border-war" | tail -n 1
  games=$("$place/bin/judge" games | grep -oE '^[a-z-]+:' | tr -d :)
  # The six, the club game and the scaffolded one.
  [ "$(wc -w <<<"$games")" -eq 8 ]
  for game in $games; do
    "$place/bin/judge" demo "$game" --seed "$1" --out "$place/$game" | sed -n "1s/^/$1: /p"
    "$place/bin/judge" verify "$place/$game/state/archive/demo/record.json" >/dev/null
    rm -rf "${place:?}/$game/state"
  done
}

"$checkout/.venv/bin/python" -m pip wheel --quiet --no-deps --wheel-dir wheels "$checkout"
install_and_play wheel "$(echo wheels/*.whl)" &
from_wheel=$!
install_and_play git "git+file://$checkout"
wait "$from_wheel"
