#!/bin/bash
# Runs a `thaw model view` command line of 800x500 under an X server: clicks the second sequence,
# drags the scrubber to its middle, takes the next team colour, shows the bones and quits.
set -euo pipefail

source "$(dirname "$0")/start_window.sh"

await_title ' - Stand - '
xdotool mousemove --window "$window" 100 167 click 1
await_title ' - Walk - '
xdotool mousemove --window "$window" 340 472 mousedown 1 \
    mousemove --window "$window" 478 400 mouseup 1
await_title ' - Walk, paused - '
xdotool key t b q
wait $program
