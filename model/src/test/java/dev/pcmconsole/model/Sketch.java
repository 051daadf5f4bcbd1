package dev.pcmconsole.model;

import dev.pcmconsole.model.alert.ForeignAlertBuilder;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.serving.InferenceServer;
import dev.pcmconsole.model.serving.InstanceBuilder;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.ReservationBuilder;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A federation drawn in a few lines: its sources, and what each of them reports. */
public final class Sketch {
    public static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    private final List<Feed> feeds = new ArrayList<>();
    private TenantAliases aliases = TenantAliases.NONE;
    private GpuHistory history = GpuHistory.EMPTY;

    public static Instant ago(long minutes) {
        return NOW.minus(Duration.ofMinutes(minutes));
    }

    public Feed coordinator(String name) {
        return add(name, SourceRole.COORDINATOR);
    }

    /** {@code participant} is the connection's key of that name, or null. */
    public Feed scheduler(String name, String participant) {
        Feed feed = add(name, SourceRole.SCHEDULER).claim(participant, Map.of());
        feed.participants.add(Participant.named(feed.own(), name)
                .type(ParticipantType.HPC)
                .state(ParticipantState.ONLINE)
                .lastHeard(NOW)
                .origins(feed.origin())
                .build());
        return feed;
    }

    public Feed metrics(String name) {
        return add(name, SourceRole.METRICS);
    }

    public Feed alertmanager(String name) {
        return add(name, SourceRole.ALERTS);
    }

    public void alias(Map<String, String> targets) {
        aliases = new TenantAliases(targets);
    }

    public void remember(String source, FrameRing ring) {
        history = new GpuHistory(Map.of(source, ring));
    }

    public List<Reading> readings() {
        return feeds.stream().map(Feed::reading).toList();
    }

    public Fleet fleet() {
        return FleetMerge.merge(NOW, readings(), aliases, history);
    }

    private Feed add(String name, SourceRole role) {
        Feed feed = new Feed(name, role);
        feeds.add(feed);
        return feed;
    }

    /** One source. Each method adds a row with few fields, and returns what finishes it. */
    public static final class Feed {
        private final String name;
        private final SourceRole role;
        private final List<Claim> claims = new ArrayList<>();
        private final List<Participant> participants = new ArrayList<>();
        private final List<Tenant> tenants = new ArrayList<>();
        private final List<QueueBuilder> queues = new ArrayList<>();
        private final List<NodeBuilder> nodes = new ArrayList<>();
        private final List<TaskBuilder> tasks = new ArrayList<>();
        private final List<GpuBuilder> cards = new ArrayList<>();
        private final List<ServingJobBuilder> serving = new ArrayList<>();
        private final List<PodMetricsBuilder> scrapes = new ArrayList<>();
        private final List<QuotaLimitBuilder> quotas = new ArrayList<>();
        private final List<ReservationBuilder> reservations = new ArrayList<>();
        private final List<ForeignAlertBuilder> alerts = new ArrayList<>();
        private SourceState state = SourceState.OK;

        private Feed(String name, SourceRole role) {
            this.name = name;
            this.role = role;
        }

        public Feed claim(String participant, Map<String, String> selector) {
            claims.add(new Claim(name, participant, selector));
            return this;
        }

        public void turn(SourceState next) {
            state = next;
        }

        public ParticipantRef own() {
            return ParticipantRef.direct(name);
        }

        public ParticipantRef participant(String id, String shown) {
            return participant(id, shown, row -> row);
        }

        public ParticipantRef participant(String id, String shown, UnaryOperator<ParticipantBuilder> more) {
            ParticipantRef ref = ParticipantRef.ofCoordinator(name, id, shown);
            participants.add(more.apply(Participant.named(ref, id)
                            .state(ParticipantState.ONLINE)
                            .origins(origin()))
                    .build());
            return ref;
        }

        public void tenant(String id, String shown, String description) {
            tenants.add(TenantBuilder.builder()
                    .id(id)
                    .name(shown)
                    .description(description)
                    .origins(origin())
                    .build());
        }

        public QueueBuilder queue(ParticipantRef place, String queue) {
            return kept(queues, Queue.named(place, queue).origins(origin()));
        }

        public NodeBuilder node(ParticipantRef place, String node) {
            return kept(nodes, Node.named(place, node).origins(origin()));
        }

        public TaskBuilder task(ParticipantRef place, String jobId, TaskState taskState) {
            return kept(
                    tasks,
                    Task.of(name + "/" + tasks.size(), jobId, "job-" + jobId, TaskKind.HPC)
                            .jobId(jobId)
                            .participant(place)
                            .state(taskState)
                            .origins(origin()));
        }

        /** Its key is its place among this source's limits. */
        public QuotaLimitBuilder quota(QuotaScope scope, String owner, String resource, double limit) {
            return kept(
                    quotas,
                    QuotaLimit.of(name + "/limit" + quotas.size(), own(), scope, owner, resource)
                            .limit(limit)
                            .origins(origin()));
        }

        public ReservationBuilder reservation(String called, Instant start, String... hosts) {
            return kept(
                    reservations,
                    ReservationBuilder.builder()
                            .participant(own())
                            .name(called)
                            .start(start)
                            .hosts(List.of(hosts))
                            .origins(origin()));
        }

        public GpuBuilder card(String key, String node, Double load) {
            return kept(
                    cards,
                    GpuBuilder.builder()
                            .key(key)
                            .node(node)
                            .index(0)
                            .utilizationPercent(load)
                            .origins(origin()));
        }

        /** A ready service of the namespace {@code lab}. Each pod has one card, and the address 10.0.0.N from 0. */
        public ServingJobBuilder serving(String service, String... pods) {
            return kept(
                    serving,
                    ServingJob.of(service + serving.size(), service, service, ServingType.CUSTOM)
                            .participant(own())
                            .namespace("lab")
                            .health(ServingHealth.READY)
                            .available((long) pods.length)
                            .instances(IntStream.range(0, pods.length)
                                    .mapToObj(i -> InstanceBuilder.builder()
                                            .name(pods[i])
                                            .status("Running")
                                            .ready(true)
                                            .ip("10.0.0." + i)
                                            .gpus(1)
                                            .build())
                                    .toList())
                            .origins(origin()));
        }

        public PodMetricsBuilder scrape(String pod) {
            return kept(
                    scrapes,
                    PodMetricsBuilder.builder()
                            .server(InferenceServer.VLLM)
                            .namespace("lab")
                            .pod(pod)
                            .model("")
                            .scrape("")
                            .current(true));
        }

        /** The labels are written as {@code name=value}, with spaces between them. */
        public ForeignAlertBuilder alert(String labels) {
            return kept(
                    alerts,
                    ForeignAlertBuilder.builder()
                            .source(name)
                            .fingerprint(Integer.toHexString(labels.hashCode()))
                            .labels(Stream.of(labels.split(" ", -1))
                                    .map(label -> label.split("=", 2))
                                    .collect(Collectors.toMap(label -> label[0], label -> label[1]))));
        }

        private List<Origin> origin() {
            return List.of(new Origin(name, ""));
        }

        private static <B> B kept(List<B> rows, B row) {
            rows.add(row);
            return row;
        }

        private Reading reading() {
            boolean read = state != SourceState.LOADING;
            Instant lastGood = state.failing() ? ago(5) : NOW;
            SourceStatus status = SourceStatusBuilder.builder()
                    .name(name)
                    .type(Names.of(role))
                    .address(name)
                    .role(role)
                    .feeds(role == SourceRole.METRICS ? Set.of(RowKind.GPUS) : Set.of(RowKind.values()))
                    .state(state)
                    .messages(read && state != SourceState.OK ? List.of(Message.verbatim("trouble")) : List.of())
                    .lastGood(read ? lastGood : null)
                    .build();
            Report report = Report.at(lastGood)
                    .participants(participants)
                    .tenants(tenants)
                    .queues(queues.stream().map(QueueBuilder::build).toList())
                    .nodes(nodes.stream().map(NodeBuilder::build).toList())
                    .tasks(tasks.stream().map(TaskBuilder::build).toList())
                    .serving(serving.stream().map(ServingJobBuilder::build).toList())
                    .podMetrics(scrapes.stream().map(PodMetricsBuilder::build).toList())
                    .foreignAlerts(
                            alerts.stream().map(ForeignAlertBuilder::build).toList())
                    .quotas(quotas.stream().map(QuotaLimitBuilder::build).toList())
                    .reservations(
                            reservations.stream().map(ReservationBuilder::build).toList())
                    .gpus(cards.stream().map(GpuBuilder::build).toList())
                    .build();
            return new Reading(status, read ? report : null, claims);
        }
    }
}
