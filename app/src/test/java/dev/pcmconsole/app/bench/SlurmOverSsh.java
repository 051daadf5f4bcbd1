package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.Main;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.RealSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code get tasks} in a small heap on a real Slurm that it fills with held jobs, over SSH and over REST in turn. */
final class SlurmOverSsh {
    private static final int JOBS = 30_000;

    private SlurmOverSsh() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            RealSlurm slurm = RealSlurm.running();
            fill(slurm);
            Files.writeString(folder.resolve("token"), slurm.token());
            try (RealSshd login = new RealSshd(slurm.work(), "login")
                    .loginNodeOf(slurm, RealSlurm.READER)
                    .start()) {
                double ssh = seconds(folder, "ssh: {host: login, config: %s}".formatted(login.config()));
                double rest = seconds(
                        folder, "url: '%s', user: %s, token: {file: token}".formatted(slurm.url(), RealSlurm.READER));
                Bench.row(
                        text(
                                "From launch to the last CSV row of %,d jobs of a real %s over SSH, in a 192 MB heap",
                                JOBS, slurm.run("sinfo", "--version")),
                        Readings.of("s", ssh),
                        text("REST: %.1f s", rest),
                        "No slower than REST",
                        ssh <= rest);
            }
        });
    }

    private static void fill(RealSlurm slurm) {
        long missing = JOBS
                - slurm.run("squeue", "-h", "-t", "all", "-o", "%A").lines().count();
        slurm.run(
                "sh",
                "-c",
                "seq %d | xargs -r -P 4 -I N sbatch --quiet --hold --job-name=train-N --time=60 --wrap true"
                        .formatted(missing));
    }

    private static double seconds(Path folder, String keys) throws IOException, InterruptedException {
        Path config = Files.writeString(
                folder.resolve("config.yaml"), "connections: [{name: big, type: slurm, timeout: 3m, " + keys + "}]");
        long began = System.nanoTime();
        Process get = Jvm.of(List.of("-Xmx192m"), Main.class, "--config=" + config, "get", "tasks", "-o", "csv")
                .start();
        assertThat(get.inputReader(UTF_8).lines().count() - 1).isEqualTo(JOBS);
        assertThat(get.waitFor()).isZero();
        return (System.nanoTime() - began) / 1e9;
    }
}
