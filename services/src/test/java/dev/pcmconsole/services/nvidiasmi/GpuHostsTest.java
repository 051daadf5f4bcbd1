package dev.pcmconsole.services.nvidiasmi;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GpuHostsTest {
    private final TestClock clock = new TestClock(TestSources.START);
    private final Map<String, Callable<Report>> answers = new ConcurrentHashMap<>();
    private final Semaphore pushes = new Semaphore(0);

    @AutoClose
    private final GpuHosts hosts = new GpuHosts(
            new TreeMap<>(Map.of("a", host("a"), "b", host("b"))),
            new GpuHosts.Pace(clock, Duration.ofSeconds(10), Duration.ZERO),
            new Redactor());

    @Test
    void aHostThatFailsKeepsItsCardsAsOldAndSpoilsNoOther() throws SourceException {
        hosts.read();
        answers.put("b", () -> {
            throw SourceException.unreachable(Message.of("ssh.closed"));
        });

        Report report = hosts.read();

        assertThat(report.gpus())
                .extracting(Gpu::key, card -> card.origins().get(0).carriedOver())
                .containsExactly(tuple("a", false), tuple("b", true));
        assertThat(report.problems()).containsExactly(Message.of("smi.hosts.on", "b", Message.of("ssh.closed")));
        answers.put("a", answers.get("b"));
        assertFails(SourceState.UNREACHABLE, "smi.hosts.none", hosts::read);
    }

    @Test
    void aSlowHostDelaysNoOtherAndIsToldOfWhenItAnswers() throws Exception {
        CompletableFuture<Report> slow = new CompletableFuture<>();
        answers.put("b", slow::get);
        hosts.watch(pushes::release);

        Report first = hosts.read();
        slow.complete(cardsOf("b"));

        assertThat(first.gpus()).extracting(Gpu::key).containsExactly("a");
        assertThat(first.problems()).containsExactly(Message.of("smi.hosts.loading", "b"));
        assertThat(pushes.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
        assertThat(hosts.read().gpus()).extracting(Gpu::key).containsExactly("a", "b");
    }

    @Test
    void anyCommandLineLeavesTheOtherProcessesAloneAndNoSecretIsKept() {
        String[] pieces = {" ", "\t", "-", "=", "7", "root", "训练", "'", "\"", "?", "--x"};
        Random random = new Random(2);
        GpuProcess bare = new GpuProcess(7L, null, "python", 1L, null);
        for (int i = 0; i < 500; i++) {
            String noise = random.ints(random.nextInt(9), 0, pieces.length)
                    .mapToObj(piece -> pieces[piece])
                    .collect(Collectors.joining());
            String table = "  8 other 5 " + noise
                    + "\n    7 a.long-user_name   60 python t.py --hf-token hush1 --password=hush2 API_KEY=hush3 --lr 3\n";

            GpuProcess process = ProcessTable.parse(table, clock.instant()).complete(bare, true);

            assertThat(process.user()).isEqualTo("a.long-user_name");
            assertThat(process.started()).isEqualTo(clock.instant().minusSeconds(60));
            assertThat(process.command())
                    .startsWith("python t.py --hf-token ")
                    .endsWith(" --lr 3")
                    .doesNotContain("hush");
        }
    }

    private Source host(String name) {
        return new Source() {
            @Override
            public Report read() throws SourceException {
                try {
                    return answers.getOrDefault(name, () -> cardsOf(name)).call();
                } catch (SourceException e) {
                    throw e;
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }

            @Override
            public List<Probe> probes() {
                return List.of();
            }

            @Override
            public void close() {}
        };
    }

    private Report cardsOf(String host) {
        return Report.at(clock.instant())
                .gpus(List.of(GpuBuilder.builder()
                        .key(host)
                        .node(host)
                        .origins(List.of(new Origin("lab", host)))
                        .build()))
                .build();
    }
}
