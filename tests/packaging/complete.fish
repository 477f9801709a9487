#!/usr/bin/env fish
# complete.fish SHARE LINE: prints what the installed completion offers at the end of LINE.
source $argv[1]/fish/vendor_completions.d/thaw.fish
complete --do-complete $argv[2]
