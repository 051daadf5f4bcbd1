package dev.pcmconsole.app.kit.connections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.services.testing.FakeSmi;
import dev.pcmconsole.services.testing.RealSshd;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs in to a real sshd from the window. */
class RealSshWindowConformance {
    @TempDir
    Path folder;

    @Test
    void theKeyAndTheSecondFactorAreAskedAfterAClickAndTheCardsThenNameTheirUser() throws Throwable {
        Process work = new ProcessBuilder("sh", "-c", "read line", "train", "--api-key", "hush-4711").start();
        try (RealSshd box = new RealSshd(folder, "box").withSecondFactor().start()) {
            Files.delete(box.knownHosts());
            try (TestConsole console =
                    TestConsole.on(folder, """
                    connections:
                      - {name: lab, type: nvidia-smi, hosts: ["box-[1-2]"], ssh: {config: %s}, command: [%s]}
                    """.formatted(box.config(), FakeSmi.write(folder, work.pid(), 0)))) {
                console.awaitText("lab needs a sign-in.");
                assertThat(box.knownHosts()).doesNotExist();

                console.whileWorkWaits(() -> {
                    console.click("Log in…");
                    console.awaitText(box.fingerprint());
                    console.picture("ssh-host-key");
                    console.click("Yes, go on");
                    for (int host = 1; host <= 2; host++) {
                        console.awaitText("Log in to box-" + host);
                        console.awaitText("Password:");
                        console.fill("#ssh-answer", RealSshd.CODE);
                        console.picture("ssh-second-factor");
                        console.click("Send");
                    }
                });

                Fleet fleet = console.awaitFleet(now -> now.gpus().size() == 2);
                assertThat(fleet.gpus()).extracting(Gpu::node).containsExactlyInAnyOrder("box-1", "box-2");
                assertThat(box.logIns()).isEqualTo(2);
                console.open(RowKind.GPUS, fleet.gpus().get(0));
                assertThat(console.text(".detail-pane"))
                        .contains(System.getProperty("user.name"), "train --api-key")
                        .doesNotContain("hush");
                console.picture("ssh-gpu-box");
            }
        } finally {
            work.destroy();
        }
    }
}
