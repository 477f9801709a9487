# shellcheck shell=bash
# For the drive_ scripts: starts their arguments as $program, and finds its $window by the title.
"$@" &
program=$!
trap 'kill $program 2>/dev/null' ERR

await_title() {
    for _ in $(seq 1200); do
        kill -0 $program
        window=$(xdotool search --name "$1" 2>/dev/null) && return
        sleep 0.1
    done
    echo "the title never read: $1" >&2
    false
}
