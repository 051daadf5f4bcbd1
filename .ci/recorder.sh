# shellcheck shell=bash disable=SC2154
# The part of .ci/package that tries the installed recorder, on a Slurm of its own.

slurm() { slurm/run-in "$@"; }

submit() { slurm sbatch --parsable --output=/dev/null --wrap='sleep 600' "$@"; }

# Both give a line of id, name and state for each job that waits or runs.
by_squeue() { slurm squeue -h -t pending,running -o %i,%j,%T | tr '[:upper:]' '[:lower:]' | sort; }
by_journal() {
    console --config recorded.yaml get tasks --at "$1" --filter state:pending,running -o csv 2>err |
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } { print $at["id"] "," $at["name"] "," $at["state"] }' | sort
}

has_states() { [[ $(by_squeue | cut -d, -f3 | xargs) == "$1" ]]; }

recorder_has_caught_up() { [[ $(by_journal 4s) == "$(by_squeue)" ]]; }

# note_moment STATES: once the jobs have these states and the recorder has seen them, keeps what squeue says under the time.
note_moment() {
    wait_until "the jobs to be $1" has_states "$1"
    wait_until "the recorder to see $1" recorder_has_caught_up
    by_squeue >"moments/$(date -u +%FT%TZ)"
}

start_recorder() {
    "${user[@]}" pcm-console --config recorded.yaml record >recorder.out 2>recorder.log &
    recorder=$!
    wait_until "the recorder's start" grep -q "Reading 1 connection" recorder.log
}

check_recorder() {
    local recorder first held moment
    PCM_TEST_SLURM_PORT=$((port + 150)) "$here/slurm" start slurm >out 2>err || fail "Slurm did not start"
    slurm scontrol token lifespan=3600 | cut -d= -f2 >slurm.jwt
    echo "connections: [{name: east, type: slurm, url: '$(<slurm/url)', user: root, token: {file: slurm.jwt}, refresh: 2s}]" >recorded.yaml
    mkdir moments
    first=$(submit -J first)
    held=$(submit -J second --hold)
    start_recorder
    note_moment "running pending"
    slurm scontrol release "$held"
    submit -J third --hold >/dev/null
    note_moment "running running pending"
    slurm scancel "$first"
    note_moment "running pending"
    ! grep -qE 'libgtk|libglass' "/proc/$recorder/maps" || fail "the recorder loaded a toolkit"
    # A kill may lose this much and no more.
    sleep 5
    kill -KILL "$recorder"
    wait "$recorder" 2>/dev/null || true
    "$here/slurm" stop slurm

    [[ $(cksum moments/* | cut -d' ' -f1 | sort -u | wc -l) == 3 ]] || fail "the three moments do not differ"
    for moment in moments/*; do
        by_journal "${moment#*/}" | diff "$moment" - >out || fail "the journal differs from squeue at ${moment#*/}"
    done

    start_recorder
    kill "$recorder"
    wait "$recorder" || fail "the recorder ended with status $? on SIGTERM"
    [[ ! -s recorder.out ]] || fail "the recorder wrote to standard output"
}
