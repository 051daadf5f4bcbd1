# shellcheck shell=bash
# What the checks of the launcher and of the package share. A command's output is in the files out and err.

unset DISPLAY WAYLAND_DISPLAY JAVA_TOOL_OPTIONS PCM_CONSOLE_OPTS DBUS_SESSION_BUS_ADDRESS

fail() {
    echo "${0##*/} check: $*" >&2
    tail -n 40 out err >&2 || true
    exit 1
}

# wait_until WHAT COMMAND...
wait_until() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $what"
        sleep 0.3
    done
}

# quietly COMMAND...: it succeeds, and prints nothing on standard error but DEMO and notes on the sources.
quietly() {
    "$@" >out 2>err || fail "$* ended with status $?"
    ! grep -qvE '^DEMO|: note: |：提示：' err || fail "$* was not silent"
    # The JVM's own log goes to standard output.
    ! grep -qE '^\[[0-9.]+s\]\[' out || fail "$* printed a warning of the JVM"
}

# draws COMMAND VIEW WIDTHxHEIGHT [OPTION...]
draws() {
    rm -f "a picture.png"
    quietly "$1" --demo snapshot "$2" --size "$3" --out "a picture.png" "${@:4}"
    local size
    size=$(od -An -tu4 --endian=big -j16 -N8 "a picture.png" | awk '{print $1 "x" $2}')
    [[ $size == "$3" ]] || fail "the picture is $size, not $3"
    # An empty picture packs into far less.
    (($(stat -c %s "a picture.png") > 60000)) || fail "the picture of $2 is blank"
}
