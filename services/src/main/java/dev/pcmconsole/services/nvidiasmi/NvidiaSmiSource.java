package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.RecentCards;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one machine's cards with calls that only query. */
final class NvidiaSmiSource implements Source {
    private static final int NO_DEVICES = 6;

    private final Connection connection;
    private final SmiRunner program;
    private final Clock clock;
    private final RecentCards recentCards = new RecentCards();
    private @Nullable String fields;
    private @Nullable String node;

    /** Without a name for the node, it takes this machine's. */
    NvidiaSmiSource(Connection connection, @Nullable String node, SmiRunner program, Clock clock) {
        this.node = node;
        this.connection = connection;
        this.program = program;
        this.clock = clock;
    }

    @Override
    public Report read() throws SourceException {
        SmiRunner.Output table = program.run(List.of("--query-gpu=" + fields(), "--format=csv"));
        Skipped skipped = new Skipped("nvidia-smi");
        List<GpuBuilder> cards = SmiCsv.cards(table.text(), skipped);
        if (cards.isEmpty() && table.exitCode() == NO_DEVICES) {
            Instant now = clock.instant();
            return Report.at(now)
                    .gpus(recentCards.complete(List.of(), now, card -> true))
                    .notes(List.of(Message.of("smi.noCards")))
                    .build();
        }
        if (cards.isEmpty()) {
            // A new driver may know other fields.
            fields = null;
            throw SourceException.error(Message.of("smi.failed", table.exitCode(), Masking.excerpt(table.text())));
        }
        List<Message> problems = new ArrayList<>(skipped.problem().stream().toList());
        List<SmiXml.Extra> extras = extras(problems);
        ProcessTable processes = processes(extras, problems);
        Instant now = clock.instant();
        List<Gpu> rows = cards.stream()
                .map(card -> row(identified(card), extras, processes, now))
                .toList();
        return Report.at(now)
                .version(rows.stream()
                        .map(Gpu::driver)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null))
                .gpus(recentCards.complete(rows, now, card -> skipped.problem().isEmpty()))
                .problems(problems)
                .build();
    }

    @Override
    public List<Probe> probes() {
        return List.of(new Probe(
                Message.of("smi.probe"),
                Message.of("smi.probe.advice"),
                () -> Message.of("gpus.map.cards", read().gpus().size())));
    }

    @Override
    public void close() {}

    private List<SmiXml.Extra> extras(List<Message> problems) {
        try {
            return SmiXml.read(program.run(List.of("-q", "-x")).text());
        } catch (SourceException e) {
            problems.add(e.reason());
            return List.of();
        }
    }

    private ProcessTable processes(List<SmiXml.Extra> extras, List<Message> problems) {
        List<Long> pids = extras.stream()
                .flatMap(extra -> extra.processes().stream())
                .map(GpuProcess::pid)
                .filter(pid -> pid != null && pid > 0)
                .distinct()
                .toList();
        try {
            return pids.isEmpty()
                    ? ProcessTable.EMPTY
                    : ProcessTable.parse(program.ps(ProcessTable.command(pids)), clock.instant());
        } catch (SourceException e) {
            problems.add(e.reason());
            return ProcessTable.EMPTY;
        }
    }

    /** A card that is lost no longer tells its UUID. It is then the one that was last seen in its place, if any was. */
    private GpuBuilder identified(GpuBuilder card) {
        if (!card.key().isEmpty()) {
            return card;
        }
        String address = card.pciAddress();
        for (Gpu known : recentCards.cards()) {
            boolean same = (address != null && known.pciAddress() != null)
                    ? SmiValues.sameAddress(address, known.pciAddress())
                    : card.index() != null && card.index().equals(known.index());
            if (same) {
                return card.key(known.key())
                        .index(card.index() == null ? known.index() : card.index())
                        .model(card.model() == null ? known.model() : card.model())
                        .pciAddress(address == null ? known.pciAddress() : address);
            }
        }
        return card.key(
                Gpu.keyAt(connection.name(), node(), card.index() == null ? String.valueOf(address) : card.index()));
    }

    private Gpu row(GpuBuilder card, List<SmiXml.Extra> extras, ProcessTable processes, Instant now) {
        boolean direct = NvidiaSmiType.runsProgramItself(connection);
        Set<GpuFault> faults = new LinkedHashSet<>(card.faults());
        for (SmiXml.Extra extra : extras) {
            if (extra.key().equals(card.key()) || SmiValues.sameAddress(extra.pciAddress(), card.pciAddress())) {
                card.pcie(extra.pcie())
                        .powerWatts(card.powerWatts() == null ? extra.watts() : card.powerWatts())
                        .minorNumber(extra.minorNumber())
                        .processes(extra.processes().stream()
                                .map(process -> processes.complete(process, direct))
                                .toList());
                faults.addAll(extra.faults());
            }
        }
        card.node(node())
                .exporter("nvidia-smi")
                .faults(List.copyOf(faults))
                .baselineBytes(Gpu.SMALL_BASELINE_BYTES)
                .origins(List.of(new Origin(connection.name(), card.key())));
        return card.measuredAt(card.build().measured() ? now : null).build();
    }

    private String fields() throws SourceException {
        if (fields == null) {
            String help = program.run(List.of("--help-query-gpu")).text();
            Stream<String> known = SmiCsv.OPTIONAL.stream()
                    .flatMap(names -> names.stream()
                            .filter(name -> help.contains('"' + name + '"'))
                            .limit(1));
            fields = Stream.concat(SmiCsv.FIELDS.stream(), known).collect(Collectors.joining(","));
        }
        return fields;
    }

    private String node() {
        if (node == null) {
            node = hostName();
        }
        return node;
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
