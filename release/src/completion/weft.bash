# Completion of weft for bash: source this file. The words come from the command's own help, so they never go stale.
# shellcheck shell=bash

_weft() {
  local weft=${1/#\~\//$HOME/} word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
  if [[ $previous == --mode ]]; then
    choices='local cluster spark spark-dp'
  elif [[ $word == -* ]]; then
    [[ $command =~ ^[a-z]+$ ]] || command=run
    choices=$("$weft" "$command" --help 2>/dev/null | sed -nE 's/^ {2,6}(-[a-z], +)?(-[-a-z]+(, -[-a-z]+)*).*/\2/p' | tr -d ,)
  elif ((COMP_CWORD == 1)); then
    choices=$("$weft" --help 2>/dev/null | sed -nE 's/^(Usage:)? +weft ([a-z]+) .*/\2/p' | sort -u)
  fi
  # With no match, bash offers files.
  # shellcheck disable=SC2207 # no choice has a space
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _weft weft
