# The part of the launcher for an unpacked release: keeps its class-data archive in the user's cache.
# It gets home, java, jvm, setup and the functions from the launcher, and sets app, compiler_options and classes.
# shellcheck shell=sh disable=SC2034,SC2154

app=$home/lib
compiler_options=$app/compiler.txt
classes=

# The JVM runs what a class-data archive holds. So nobody else may be able to change a folder, or any above it.
is_private() {
  physical=$(cd -P "$1" && pwd) || return
  set -- /
  while [ -n "$physical" ]; do
    set -- "$@" "$physical"
    physical=${physical%/*}
  done
  # In a sticky folder such as /tmp, others can add entries but not replace ours, whose owner is checked too.
  exposed=$(find "$@" -prune \( ! -user "$user" ! -user 0 -o \( -perm -020 -o -perm -002 \) ! -perm -1000 \) -print) &&
    [ -z "$exposed" ]
}

# Sets cache, or fails if there is no safe place.
open_cache() {
  cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  case $cache in /*) cache=$cache/weft ;; *) return 1 ;; esac
  user=$(id -u)
  if [ ! -d "$cache" ]; then
    # Under sudo, HOME may be another user's, and must not gain folders of root's.
    existing=$cache
    until [ -d "${existing:-/}" ]; do existing=${existing%/*}; done
    is_private "${existing:-/}" && (umask 077 && mkdir -p "$cache") || return
  fi
  cache=$(cd -P "$cache" && pwd) || return
  # The JVM would cut the path in two at a colon.
  case $cache in *:*) return 1 ;; esac
  is_private "$cache" &&
    [ -n "$(find "$cache" -prune -user "$user" ! -perm -020 ! -perm -002)" ]
}

# Launchers that start together each make their own, and the last rename wins. A failure is not tried again.
fill_cache() {
  work=$(mktemp -d "$cache/classes-new.XXXXXX" 2>/dev/null) || return 0
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  [ ! -t 2 ] || echo "Preparing Weft to start quickly; this happens once..." >&2
  # Those of other JDKs and releases, which are made again if they are still in use.
  find "$cache"/classes-* -prune -mtime +30 -exec rm -rf {} +
  rm -f "$entry.jsa"
  if archive_classes "$app/training.dml" "$work" >/dev/null 2>&1; then
    mv -f "$work/classes.jsa" "$entry.jsa"
  fi
  printf '%s\n' "$setup" >"$work/stamp" && mv -f "$work/stamp" "$entry.stamp"
  rm -rf "$work"
  trap - EXIT HUP INT TERM
}

if open_cache 2>/dev/null; then
  # The jar's inode, size and date tell it from one that has replaced it.
  jar=$(LC_ALL=C TZ=UTC0 ls -Lin "$app/weft.jar")
  read_inode "$jar"
  entry=$cache/classes-$inode-$jvm
  setup="$setup $jar"
  is_stamped "$entry.stamp" || fill_cache </dev/null || true
  classes=$entry.jsa
fi
