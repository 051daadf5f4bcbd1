package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.engine.PollPlan;
import dev.pcmconsole.services.engine.Statuses;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.Prompts;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks connections step by step. It only reads. */
public final class Doctor {
    private static final int AT_ONCE = 16;

    private final SourceOpener opener;
    private final SourceType metricsType;
    private final @Nullable SurveyReport survey;

    public Doctor(SourceOpener opener, SourceType metricsType) {
        this(opener, metricsType, null);
    }

    private Doctor(SourceOpener opener, SourceType metricsType, @Nullable SurveyReport survey) {
        this.survey = survey;
        this.opener = opener;
        this.metricsType = metricsType;
    }

    /** Every configured connection, and then every metrics server that a participant names. */
    public List<Checkup> checkAll(Config config) {
        return checkAll(config, null);
    }

    /** The same, with a report of what every reading call answered. A log-in over SSH may use the {@code prompts}. */
    public Survey survey(Config config, @Nullable Prompts prompts) {
        SurveyReport report = new SurveyReport();
        SourceOpener recording = opener.recordingTo(report::traceOf);
        try {
            List<Checkup> checkups = new Doctor(recording, metricsType, report).checkAll(config, prompts);
            return new Survey(checkups, report.text(checkups));
        } finally {
            recording.lend(List.of());
        }
    }

    private List<Checkup> checkAll(Config config, @Nullable Prompts prompts) {
        opener.lend(config.connections());
        Map<String, Report> reports = new ConcurrentHashMap<>();
        List<Checkup> configured = inParallel(config.connections(), prompts, reports);
        PollPlan plan = PollPlan.of(config.connections(), reports::get, metricsType);
        List<Reading> readings = plan.targets().stream()
                .map(target -> new Reading(
                        Statuses.loading(target.connection()),
                        reports.get(target.connection().name()),
                        target.claims()))
                .toList();
        Fleet fleet = FleetMerge.merge(opener.clock().instant(), readings, config.aliases(), GpuHistory.EMPTY);

        List<Checkup> all = new ArrayList<>();
        configured.forEach(checkup -> all.add(withMergeErrors(checkup, fleet)));
        all.addAll(inParallel(
                plan.targets().stream()
                        .map(PollPlan.Target::connection)
                        .filter(Connection::followed)
                        .toList(),
                prompts,
                reports));
        for (SourceStatus refused : plan.refused()) {
            Checkup.Step step = new Checkup.Step(
                    Message.of("doctor.follow"), refused.messages().get(0), Message.of("doctor.follow.advice"));
            all.add(new Checkup(refused.name(), refused.type(), refused.address(), List.of(step)));
        }
        return all;
    }

    public Checkup check(Connection connection) {
        return check(connection, null);
    }

    /** With {@code prompts}, a log-in over SSH may put its questions to the user. */
    public Checkup check(Connection connection, @Nullable Prompts prompts) {
        return check(connection, prompts, new HashMap<>());
    }

    private List<Checkup> inParallel(
            List<Connection> connections, @Nullable Prompts prompts, Map<String, Report> reports) {
        // The user can answer only one log-in at a time.
        boolean mayAsk = prompts != null && connections.stream().anyMatch(any -> any.ssh() != null);
        return BoundedExecutor.map(
                "doctor", mayAsk ? 1 : AT_ONCE, connections, connection -> check(connection, prompts, reports));
    }

    private Checkup check(Connection connection, @Nullable Prompts prompts, Map<String, Report> reports) {
        List<Checkup.Step> steps = new ArrayList<>();
        // A survey runs the previews of writes, which must then have no way to send anything.
        try (SourceOpener.Opened opened = opener.open(
                survey == null
                        ? connection
                        : ConnectionBuilder.builder(connection).readOnly(true).build())) {
            Optional.ofNullable(survey).ifPresent(report -> report.begin(opened));
            List<Probe> probes = new ArrayList<>(SshProbes.of(opened, prompts));
            probes.addAll(NetworkProbes.of(opened));
            int beforeProtocol = probes.size();
            probes.addAll(opened.source().probes());
            probes.add(new Probe(
                    Message.of("doctor.round"), Message.of("doctor.round.advice"), () -> round(opened, reports)));
            boolean answers = true;
            for (Probe probe : probes) {
                try {
                    Message finding = survey == null
                            ? SourceCalls.guarded(opener.redactor(), probe.check()::run)
                            : survey.timed(opened, probe.name(), probe.check()::run);
                    steps.add(new Checkup.Step(probe.title(), opener.redactor().message(finding), null));
                } catch (SourceException e) {
                    steps.add(new Checkup.Step(probe.title(), e.reason(), probe.advice()));
                    answers = steps.size() > beforeProtocol
                            && (e.state() == SourceState.ERROR || e.state() == SourceState.PARTIAL);
                    break;
                }
            }
            if (survey != null && answers) {
                survey.finish(
                        opened, probes.subList(steps.size(), probes.size()), () -> reports.get(connection.name()));
            }
        }
        return new Checkup(connection.name(), connection.type().name(), connection.address(), List.copyOf(steps));
    }

    /** The same round that the window makes, so that the two cannot disagree. */
    private static Message round(SourceOpener.Opened opened, Map<String, Report> reports) throws SourceException {
        Report report = opened.source().read();
        reports.put(opened.connection().name(), report);
        if (!report.problems().isEmpty()) {
            throw new SourceException(SourceState.PARTIAL, report.problems().get(0));
        }
        return report.notes().isEmpty()
                ? Message.of("doctor.round.good")
                : report.notes().get(0);
    }

    private static Checkup withMergeErrors(Checkup checkup, Fleet fleet) {
        List<Checkup.Step> steps = new ArrayList<>(checkup.steps());
        fleet.source(checkup.name()).stream()
                .flatMap(status -> status.messages().stream())
                .forEach(error -> steps.add(new Checkup.Step(
                        Message.of("doctor.participant"), error, Message.of("doctor.participant.advice"))));
        return new Checkup(checkup.name(), checkup.type(), checkup.address(), steps);
    }
}
