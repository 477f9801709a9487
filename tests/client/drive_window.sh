#!/bin/bash
# Runs a `thaw play` command line of 480x270 under an X server, drags a box over the whole view and
# right-clicks its middle. The window's title tells when each step has happened.
set -euo pipefail

source "$(dirname "$0")/start_window.sh"

await_title ' 0 selected'
xdotool mousemove --window "$window" 20 20 mousedown 1 \
    mousemove --window "$window" 240 130 mousemove --window "$window" 460 180 mouseup 1
await_title ' 4 selected, 0 moving'
xdotool mousemove --window "$window" 240 135 click 3
await_title ' 4 selected, 4 moving'
await_title ' 4 selected, 0 moving'

kill $program
wait $program
