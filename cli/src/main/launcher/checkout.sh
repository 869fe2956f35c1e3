# The part of the launcher for a checkout: builds Weft if the sources, the JDK or this folder's place have changed.
# It gets home, java and the functions from the launcher, and sets app, compiler_options and classes.
# shellcheck shell=sh disable=SC2034,SC2154

# A copy of the jar, so that running Maven disturbs neither a running script nor the class-data archive.
app=$home/target/launcher
lock=$app.lock
compiler_options=$home/cli/src/main/jvm/compiler.txt
classes=$app/classes.jsa

# find_sources EXPRESSION...: in a shell of its own, as it changes folder.
find_sources() {
  cd "$home" && exec find "./${self##*/}" ./pom.xml ./*/pom.xml ./*/src/main "$@"
}

print_sources() (
  find_sources -print -type f -exec cat {} +
)

matches_record() {
  print_sources | cmp -s - "$app/sources"
}

# The quick test. It goes by the time of the last status change, since cp -p and tar give files an old date.
is_untouched() {
  touched=$(find_sources -cnewer "$app/stamp" -print -quit) && [ -z "$touched" ]
}

# The exact test, for when chmod has changed that time or find cannot compare it, as on BusyBox.
has_same_sources() {
  checked=$app/checked.$$
  touch "$checked"
  matches_record && same=true || same=false
  # If the folder may be written, the quick test will do next time.
  if $same; then touch -c -r "$checked" "$app/stamp"; fi
  rm -f "$checked"
  $same
}

is_current() {
  if is_stamped "$app/stamp"; then
    is_untouched || has_same_sources
  else
    # The jar runs anywhere. So where nothing can be built for this set-up, another's build will do.
    [ -f "$app/stamp" ] && [ ! -w "$app" ] && has_same_sources
  fi 2>/dev/null
}

# The lock is a link to its holder's process id, so one left by a killed build can be told from one in use.
take_lock() {
  { mkdir -p "$home/target" && [ -w "$home/target" ]; } 2>/dev/null ||
    die "Weft needs building, but $home is read-only" "run $self --build cluster spark once as its owner"
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || holder=
    if [ -z "$holder" ] || kill -0 "$holder" 2>/dev/null; then
      sleep 0.2
    elif [ "$(readlink "$lock")" = "$holder" ]; then
      rm -f "$lock"
    fi
  done
}

# locked FUNCTION ARGUMENT...: launchers that start together take turns, and all but the first find the work done.
locked() {
  take_lock
  trap 'rm -f "$lock"' EXIT
  trap 'exit 130' HUP INT TERM
  "$@" </dev/null
  rm -f "$lock"
  trap - EXIT HUP INT TERM
}

# package PROJECT OPTION...: a build this short is over before the JVM's second compiler pays.
package() {
  command -v mvn >/dev/null || die "cannot find mvn, which builds Weft" "install Maven 3.8 or later"
  (cd "$home" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS-}" \
    mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package --also-make --projects "$@") >"$app/build.log" 2>&1 || {
    cat "$app/build.log" >&2
    die "the build failed" "see Maven's messages above; Weft needs a JDK 17 or later"
  }
}

build() {
  ! is_current || return 0
  echo "Building Weft..." >&2
  rm -rf "$app"
  mkdir "$app"
  # Dated before the build, so that an edit made during it counts as a change.
  printf '%s\n' "$setup" >"$app/started"
  print_sources >"$app/sources"
  package cli
  cp "$home/cli/target/weft.jar" "$app"
  "$java" -cp "$home/cli/target/weft.jar" dev.weft.cli.startup.JarTuner "$app/weft.jar" >>"$app/build.log" 2>&1 ||
    cp "$home/cli/target/weft.jar" "$app"
  archive_classes "$home/cli/src/main/training/training.dml" "$app" >>"$app/build.log" 2>&1 || rm -f "$classes"
  # After an edit during the build, the jar may hold either version, even if the edit is undone later.
  matches_record || rm "$app/sources"
  mv "$app/started" "$app/stamp"
}

build_module() {
  [ ! -d "$app/$1" ] || return 0
  echo "Building Weft's $1 module..." >&2
  rm -rf "$app/unfinished"
  package ":weft-$1" -Dmodule.folder="$app/unfinished" -Dcommand.skip
  mv "$app/unfinished" "$app/$1"
}

is_current || locked build

# The optional modules are most of what there is to download, so Weft calls this when a run first needs one.
if [ "${1-}" = --build ]; then
  shift
  for module; do
    case $module in
      cluster | spark) [ -d "$app/$module" ] || locked build_module "$module" ;;
      *) die "there is no module '$module'" "name cluster, spark or both" ;;
    esac
  done
  exit 0
fi
