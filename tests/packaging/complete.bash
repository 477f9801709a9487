#!/bin/bash
# complete.bash SHARE LINE: prints what the installed completion offers at the end of LINE.
# shellcheck source=/dev/null
source "$1/bash-completion/completions/thaw"
read -ra COMP_WORDS <<<"$2"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_thaw
echo "${COMPREPLY[@]}"
