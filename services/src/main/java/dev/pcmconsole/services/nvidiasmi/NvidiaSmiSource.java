package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the workstation's cards with two calls that only query. */
final class NvidiaSmiSource implements Source {
    private static final int NO_DEVICES = 6;

    private final Connection connection;
    private final SmiProgram.Runner program;
    private final Clock clock;
    private @Nullable String fields;
    private @Nullable String node;

    NvidiaSmiSource(Connection connection, SmiProgram.Runner program, Clock clock) {
        this.connection = connection;
        this.program = program;
        this.clock = clock;
    }

    @Override
    public Report read() throws SourceException {
        SmiProgram.Output table = program.run(List.of("--query-gpu=" + fields(), "--format=csv"));
        Skipped skipped = new Skipped("nvidia-smi");
        List<GpuBuilder> cards = SmiCsv.cards(table.text(), connection.name() + "/" + node() + "/", skipped);
        if (cards.isEmpty() && table.exitCode() == NO_DEVICES) {
            return Report.at(clock.instant())
                    .notes(List.of(Message.of("smi.noCards")))
                    .build();
        }
        if (cards.isEmpty()) {
            // A new driver may know other fields.
            fields = null;
            throw SourceException.error(Message.of("smi.failed", table.exitCode(), Masking.excerpt(table.text())));
        }
        List<Message> problems = new ArrayList<>(skipped.problem().stream().toList());
        Map<String, SmiXml.Extra> extras = extras(problems);
        Instant now = clock.instant();
        List<Gpu> rows = cards.stream()
                .map(card -> row(card, extras.get(card.key()), now))
                .toList();
        return Report.at(now)
                .version(rows.get(0).driver())
                .gpus(rows)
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

    private Map<String, SmiXml.Extra> extras(List<Message> problems) {
        try {
            return SmiXml.read(program.run(List.of("-q", "-x")).text());
        } catch (SourceException e) {
            problems.add(e.reason());
            return Map.of();
        }
    }

    private Gpu row(GpuBuilder card, SmiXml.@Nullable Extra extra, Instant now) {
        if (extra != null) {
            card.pcie(extra.pcie()).powerWatts(card.powerWatts() == null ? extra.watts() : card.powerWatts());
        }
        card.node(node()).exporter("nvidia-smi").origins(List.of(new Origin(connection.name(), card.key())));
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
            node = connection.text(NvidiaSmiType.NODE).orElseGet(NvidiaSmiSource::hostName);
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
