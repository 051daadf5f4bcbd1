# shellcheck shell=sh
# How the console's JVM is found and started. The launcher and the image both read this file, and define fail.

# Sets java to the program, and java_release to its major version.
find_java() {
    if [ -n "${JAVA_HOME:-}" ]; then
        java=$JAVA_HOME/bin/java
        [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Set it to a JDK, 17 or later."
    else
        java=$(command -v java) || fail "Java 17 or later is needed, and none was found. Install a JDK, or set JAVA_HOME."
    fi
    java_release=$("$java" -version 2>&1 </dev/null | sed -n 's/^[^ ]* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
    [ "${java_release:-0}" -ge 17 ] ||
        fail "Java 17 or later is needed, and $java is ${java_release:-not working}. Install a JDK, or set JAVA_HOME."
}

# run_java MODULES JAR ARGUMENT...: MODULES are those that may load native libraries.
run_java() {
    native=$1
    shift
    set -- -jar "$@"
    # Under an ASCII locale, Java would garble Chinese arguments and file names.
    if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ] && locale -a 2>/dev/null | grep -qix 'C\.utf-\{0,1\}8'; then
        export LC_ALL=C.UTF-8
    fi
    if [ "$java_release" -ge 24 ]; then
        set -- "--enable-native-access=$native" --sun-misc-unsafe-memory-access=allow "$@"
    fi
    set -f
    # The heap limit holds the large demo, servers and all, with room to spare.
    # shellcheck disable=SC2086 # PCM_CONSOLE_OPTS is a list of words
    exec "$java" -Xmx1536m ${PCM_CONSOLE_OPTS:-} "$@"
}
