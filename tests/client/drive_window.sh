#!/bin/bash
# Runs a `thaw play` command line of 480x270 under an X server, drags a box over the whole view and
# right-clicks its middle. The window's title tells when each step has happened.
set -euo pipefail

"$@" &
game=$!
trap 'kill $game 2>/dev/null' ERR

await_title() {
    for _ in $(seq 1200); do
        kill -0 $game
        window=$(xdotool search --name "$1" 2>/dev/null) && return
        sleep 0.1
    done
    echo "the title never read: $1" >&2
    false
}

await_title ' 0 selected'
xdotool mousemove --window "$window" 20 20 mousedown 1 \
    mousemove --window "$window" 240 130 mousemove --window "$window" 460 250 mouseup 1
await_title ' 4 selected, 0 moving'
xdotool mousemove --window "$window" 240 135 click 3
await_title ' 4 selected, 4 moving'
await_title ' 4 selected, 0 moving'

kill $game
wait $game
