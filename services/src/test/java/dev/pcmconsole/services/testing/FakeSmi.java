package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A stand-in for nvidia-smi on machines that a {@link RealSshd} plays. Each log-in sees a card of its own. */
public final class FakeSmi {
    private FakeSmi() {}

    /** The card holds memory for that process, and does no work. The table takes so many seconds to come. */
    public static Path write(Path folder, long pid, int seconds) throws IOException {
        Path program = Files.writeString(folder.resolve("nvidia-smi"), """
                #!/bin/sh
                card=GPU-$(echo $SSH_CLIENT | cut -d ' ' -f 2)
                case $1 in
                --query-gpu=*)
                    sleep %d
                    echo 'index, uuid, name, utilization.gpu [%%], memory.used [MiB], memory.total [MiB]'
                    echo "0, $card, NVIDIA L4, 0 %%, 9000 MiB, 23034 MiB" ;;
                -q)
                    echo "<nvidia_smi_log><gpu><uuid>$card</uuid><processes><process_info><pid>%d</pid>"
                    echo '<process_name>sh</process_name><used_memory>9000 MiB</used_memory></process_info></processes></gpu></nvidia_smi_log>' ;;
                esac
                """.formatted(seconds, pid));
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return program;
    }
}
