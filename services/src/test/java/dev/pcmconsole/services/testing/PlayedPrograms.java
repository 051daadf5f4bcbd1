package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Stand-ins for Slurm's commands and for nvidia-smi, in one folder. Each list has three records, unless it is given another length. */
public final class PlayedPrograms {
    /** All that the console runs to read, so that no installed one is reached. */
    private static final List<String> NAMES =
            List.of("scontrol", "squeue", "sacct", "sacctmgr", "sshare", "sprio", "nvidia-smi");

    private static final String SCRIPT = """
            #!/bin/sh
            # list NAME FORMAT: each %d of the format is the record's number.
            list() {
                last=$(cat "${0%/*}/length-$1" 2>/dev/null || echo 3)
                exec awk -v last=$last -v form="$2" 'BEGIN { for (n = 1; n <= last; n++) printf form, n, n, n }'
            }
            # row COLUMNS DELIMITER: the format of a job, for columns that have commas between them.
            row() {
                for column in $(echo "$1" | tr , ' '); do
                    case ${column%%:*} in
                    JobID | JobIDRaw) printf %%d ;;
                    Name | JobName) printf train-%%d ;;
                    User | UserName) printf ada ;;
                    Partition) printf batch ;;
                    State) printf PENDING ;;
                    Submit | SubmitTime) printf 1772400000 ;;
                    esac
                    printf %s "$2"
                done
                printf %s '\\n'
            }
            words=$*
            case ${0##*/}\\ $words in
            'scontrol --version') echo 'slurm 24.11.5' ;;
            scontrol*' node') list nodes 'NodeName=n%d\\n   CPUAlloc=0 CPUTot=4 RealMemory=1000\\n   State=IDLE\\n   Partitions=batch\\n\\n' ;;
            scontrol*' partition') printf 'PartitionName=batch\\n   State=UP TotalNodes=3 TotalCPUs=12\\n' ;;
            squeue*--json*) exit 1 ;;
            squeue*) list jobs "$(row "${words##*--Format=}" "${words##*:}")" ;;
            sacct\\ *)
                columns=${words##*--format=} delimiter=${words##*--delimiter=}
                list finished "$(row "${columns%% *}" "${delimiter%% *}")" ;;
            nvidia-smi\\ --query-gpu=*)
                echo 'index, uuid, name, utilization.gpu [%], memory.used [MiB], memory.total [MiB]'
                list gpus '%d, GPU-a%d, NVIDIA L4, 50 %%, 9000 MiB, 23034 MiB\\n' ;;
            'nvidia-smi -q -x') echo '<nvidia_smi_log></nvidia_smi_log>' ;;
            esac
            """;

    public static final int USUAL_LENGTH = 3;

    public final Path folder;

    public PlayedPrograms(Path parent) throws IOException {
        folder = Files.createDirectory(parent.resolve("programs"));
        for (String name : NAMES) {
            assertThat(Files.writeString(folder.resolve(name), SCRIPT).toFile().setExecutable(true))
                    .isTrue();
        }
    }

    /** The lists are {@code nodes}, {@code jobs}, {@code finished} and {@code gpus}. */
    public void setLength(String list, int records) throws IOException {
        Path whole = Files.writeString(folder.resolve("next"), Integer.toString(records));
        Files.move(whole, folder.resolve("length-" + list), StandardCopyOption.ATOMIC_MOVE);
    }
}
