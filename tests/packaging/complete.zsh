#!/bin/zsh -f
# complete.zsh SHARE LINE: prints LINE as the Tab key leaves it. zsh completes only on a terminal.
zmodload zsh/zpty
export SHARE=$1 TERM=vt100
zpty shell timeout --foreground 60 zsh -fi
zpty -w shell 'fpath=($SHARE/zsh/site-functions $fpath); autoload compinit; compinit -uD'
zpty -w shell 'bindkey -e; thaw() { print -r "<${:-left}>$*"; exit }; print "<${:-ready}>"'
zpty -r shell line '*<ready>*'
zpty -w shell "$2"$'\t'
zpty -r shell line '*<left>*'$'\n'
print -r -- ${line##*<left>}
