# shellcheck shell=sh
# How the console's JVM is found and started. The launchers and the build of the packages read this file.

# Sets java to the program, and java_release to its major version. The caller defines fail.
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

# release_of FOLDER: the major version of the runtime there.
release_of() { sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release"; }

# A cache that does not suit the user's options is passed over in silence.
cache_options='-Xlog:aot*=off,cds*=off'
# A cache is only for jars of the time that it was trained on, so a package's jars all have this one.
# shellcheck disable=SC2034
jar_time=2026-01-01T00:00:00Z

# jvm_options MODULES [COMMAND]: one option a line. MODULES are those that may load native libraries.
jvm_options() {
    # The heap limit holds the large demo, servers and all, with room to spare.
    echo -Xmx1536m
    # The optimising compiler would take half a core through the first minutes, and make the window stall meanwhile.
    printf '%s\n' -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m
    if [ "${2:-}" = record ]; then
        # Nobody watches a recorder pause, and this collector needs the least memory and time.
        printf '%s\n' -XX:+UseSerialGC -Xms60m -XX:NewSize=24m -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 -XX:-UsePerfData
    else
        # Short pauses, and a heap that stays near what is in use.
        printf '%s\n' -XX:+UseG1GC -XX:MaxGCPauseMillis=20 -Xms64m -XX:GCTimeRatio=4 -XX:+UseStringDeduplication
        # G1 gives memory back only after marking, which a quiet window would otherwise never begin.
        printf '%s\n' -XX:G1PeriodicGCInterval=20000 -XX:MinHeapFreeRatio=25 -XX:MaxHeapFreeRatio=50
    fi
    if [ -d /proc/self/task ]; then
        # Linux otherwise ignores that polling has a low priority. The JVM would warn that only root can raise one.
        printf '%s\n' -XX:-PrintWarnings -XX:ThreadPriorityPolicy=1 -XX:JavaPriority1_To_OSPriority=10
    fi
    case $1 in *javafx.graphics*)
        # Where JavaFX is modules, Monocle, ControlsFX and the naming of the window reach into it from the class path.
        printf -- '--add-exports=javafx.base/com.sun.javafx.%s=ALL-UNNAMED\n' event logging
        printf -- '--add-exports=javafx.graphics/com.sun.%s=ALL-UNNAMED\n' \
            glass.events glass.ui glass.ui.delegate glass.utils javafx.tk javafx.util
        ;;
    esac
    if [ "$java_release" -ge 24 ]; then
        printf '%s\n' "--enable-native-access=$1" --sun-misc-unsafe-memory-access=allow
    fi
    if [ "$java_release" -ge 25 ]; then
        echo -XX:+UseCompactObjectHeaders
    fi
}

# run_java MODULES JAR CACHE ARGUMENT...: CACHE is an AOT cache, or empty.
run_java() {
    case " $* " in
        *" record "*) options=$(jvm_options "$1" record) ;;
        *) options=$(jvm_options "$1") ;;
    esac
    jar=$2
    cache=$3
    shift 3
    # Under an ASCII locale, Java would garble Chinese arguments and file names.
    if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ] && locale -a 2>/dev/null | grep -qix 'C\.utf-\{0,1\}8'; then
        export LC_ALL=C.UTF-8
    fi
    set -f
    # shellcheck disable=SC2086 # lists of words
    exec "$java" $options ${cache:+$cache_options "-XX:AOTCache=$cache"} ${PCM_CONSOLE_OPTS:-} -jar "$jar" "$@"
}
