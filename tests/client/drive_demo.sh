#!/bin/bash
# Runs a `thaw play` command line of 480x270 under an X server, and plays the demo with mouse and
# keys. test_window.c names the places on the HUD, and the file $LOG that takes the game's stderr.
#
# The game stays paused while the cards are tried, so that no answer depends on the machine's speed.
set -euo pipefail

exec 3>&2 2>"$LOG"
trap '[ $? = 0 ] || tail -n 12 "$LOG" >&3' EXIT
source "$(dirname "$0")/start_window.sh"
set -E

click() { # BUTTON "X Y"
    xdotool mousemove --window "$window" "${2% *}" "${2#* }" click --delay 0 "$1"
}

card() { # ROW COLUMN
    local place=CARD_$1_$2
    click 1 "${!place}"
}

console() {
    xdotool type --delay 4 "\`$1"$'\r`'
}

# Every selected unit is described in one go, so the first new line is as good as any.
asked=0
ask() {
    console unitinfo
    asked=$((asked + 1))
    for _ in $(seq 2400); do
        kill -0 $program
        answer=$(awk -v n=$asked '/^> unitinfo$/ { n-- } n == 0 && /^unit .*target: ./ { print; exit }' "$LOG")
        [ -z "$answer" ] || break
        sleep 0.05
    done
}

expect() { # PATTERN
    ask
    [[ $answer =~ $1 ]] || { echo "expected: $1" >&2 && false; }
}

await_answer() { # PATTERN
    for _ in $(seq 200); do
        ask
        [[ ! $answer =~ $1 ]] || return 0
    done
    expect "$1"
}

await_title ' 0 selected'
xdotool windowfocus "$window" mousemove --window "$window" 240 100 key space

# A Marine's card.
console 'select 8'
card 0 0
expect 'idle, pending target: move'
xdotool key Escape
expect 'idle, pending target: none'
card 0 0
click 1 "$MAP_FIELD"
expect 'move to \(3[12].*target: none'
card 0 2
expect 'hold'
card 0 3
click 1 '240 100'
expect 'patrol'
card 0 4
click 1 '240 170'
expect 'attack to'
card 0 1
expect 'idle|stop'

# A dropship's.
console 'select 18'
card 2 2
expect 'pending target: StorkBay'
click 3 '240 100'
expect 'pending target: none'
card 2 2
click 1 '258 170' # on a Badger
expect 'load.*pending target: none'
card 0 1
console 'select 73'
card 2 3
click 1 '205 172'
expect 'unload.*pending target: none'

# A worker's, a town hall's and a barracks'.
console 'select 5'
for column in 0 1 2; do
    card 2 $column
    expect 'pending target: TerranBuild'
    card 2 4 # Cancel
    expect 'pending target: none'
done
card 2 1
click 1 '320 185'
expect 'TerranBuild to .*pending target: none'
card 1 0
expect 'pending target: SCVHarvest'
click 1 '66 40' # on minerals
expect 'SCVHarvest.*pending target: none'
for building in 1 2; do
    console "select $building"
    card 1 4
    expect 'pending target: Rally'
    click 1 '240 170'
    card 0 0
    expect 'producing 1, pending target: none'
    card 2 4
    expect 'idle, pending target: none'
done

# Surge costs life, but only once time passes.
console 'select 8'
card 2 0
xdotool key minus minus minus space
await_answer 'life [0-3]'
xdotool key space
console 'select 18'
card 2 0
click 1 '196 82' # on that Marine
expect 'Mend to unit 8'

# At full speed until the squad has landed.
console 'select 73'
xdotool key plus plus plus plus plus plus plus space
await_answer '(idle|\)), pending'

# Return Cargo is enabled only while the worker carries some, so it is stopped until it does.
console 'select 5'
for _ in $(seq 100); do
    xdotool key space
    card 0 1
    card 1 1
    ask
    [[ ! $answer =~ SCVHarvest ]] || break
    card 1 0
    click 1 '66 40'
    xdotool key space sleep 0.4
done
expect 'SCVHarvest'

# The army becomes a group, which the minimap sends up the ramp and into the hive.
xdotool mousemove --window "$window" 150 20 mousedown 1 \
    mousemove --window "$window" 460 185 mouseup 1 key ctrl+1
await_title ' (19|20) selected'
console 'select 1'
await_title ' 1 selected'
xdotool key 1 a
click 1 "$MAP_RAMP"
xdotool key a keydown shift
click 1 "$MAP_HIVE"
xdotool keyup shift
expect 'attack to \(6[123]'

# The minimap takes the camera there too: the middle of the view is now the hive.
console 'select 5'
click 1 "$MAP_HIVE"
click 3 '240 170'
expect 'move to \(6[456]'
xdotool key s space
await_title ' Victory '

kill $program
wait $program
