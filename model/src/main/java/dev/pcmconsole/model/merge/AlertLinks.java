package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.ForeignAlertBuilder;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rows that the labels of an Alertmanager's alerts name. Where several fit, none is linked. */
final class AlertLinks {
    private static final List<String> SITE = List.of("participant", "cluster");
    private static final List<String> HOST = List.of(
            "exported_node",
            "Hostname",
            "hostname",
            "node",
            "nodename",
            "node_name",
            "kubernetes_node",
            "host",
            "instance");
    private static final List<String> CARD = List.of("UUID", "uuid", "gpu_uuid");
    private static final List<String> CARD_INDEX = List.of("gpu", "gpu_id");
    private static final List<String> NAMESPACE = List.of("exported_namespace", "namespace", "kubernetes_namespace");
    private static final List<String> POD = List.of("exported_pod", "pod", "kubernetes_pod_name");
    private static final List<String> WORKLOAD =
            List.of("deployment", "statefulset", "job_name", "cronjob", "workload");
    private static final List<String> JOB = List.of("hpc_job", "slurm_job_id", "jobid");
    private static final Pattern PORT = Pattern.compile(":\\d+$");

    /** One of the names that a row goes by. The kind is the list of labels that can hold it. */
    private record Name(List<String> kind, String text) {}

    private final Fleet fleet;
    private final NodeNames nodes;
    private final Map<Claim, ParticipantRef> selected = new LinkedHashMap<>();
    /** Only the names that some alert holds, since a fleet has far more rows than alerts. */
    private final Map<Name, List<Row>> named = new HashMap<>();

    private AlertLinks(List<ForeignAlert> alerts, List<Reading> readings, ParticipantResolver resolver, Fleet fleet) {
        this.fleet = fleet;
        nodes = new NodeNames(fleet.nodes());
        readings.forEach(reading -> reading.claims().stream()
                .filter(claim -> !claim.selector().isEmpty())
                .forEach(claim -> selected.put(claim, resolver.resolve(claim, reading))));
        if (alerts.stream().anyMatch(alert -> !cardNames(alert).isEmpty())) {
            alerts.forEach(alert -> cardNames(alert).forEach(name -> named.put(name, new ArrayList<>())));
            fleet.gpus().forEach(this::index);
        }
        if (alerts.stream().anyMatch(alert -> !workNames(alert).isEmpty())) {
            alerts.forEach(alert -> workNames(alert).forEach(name -> named.putIfAbsent(name, new ArrayList<>())));
            fleet.serving().forEach(this::index);
            fleet.tasks().forEach(this::index);
        }
    }

    static List<ForeignAlert> of(List<Reading> readings, ParticipantResolver resolver, Fleet fleet) {
        List<ForeignAlert> alerts = readings.stream()
                .flatMap(reading -> reading.rows(Report::foreignAlerts).stream())
                .toList();
        return alerts.isEmpty()
                ? alerts
                : alerts.stream()
                        .map(new AlertLinks(alerts, readings, resolver, fleet)::linked)
                        .toList();
    }

    private void index(Gpu card) {
        add(CARD, card.key(), card);
        add(CARD_INDEX, Names.lower(card.node() + "/" + card.index()), card);
    }

    private void index(ServingJob job) {
        job.pods().forEach(pod -> add(POD, pod, job));
        // Arena names a job's objects after the job and its version.
        Stream.concat(Stream.of(job.name()), job.parts().stream().map(Part::name))
                .forEach(name -> add(WORKLOAD, job.namespace() + "/" + name, job));
    }

    private void index(Task task) {
        task.pods().forEach(pod -> add(POD, pod, task));
        Optional.ofNullable(task.spec().namespace()).ifPresent(space -> add(WORKLOAD, space + "/" + task.name(), task));
        Optional.ofNullable(task.jobId()).ifPresent(id -> add(JOB, id, task));
    }

    private void add(List<String> kind, String text, Row row) {
        Optional.ofNullable(named.get(new Name(kind, text))).ifPresent(rows -> rows.add(row));
    }

    /** Each row that is found narrows the search for the next to its participant. */
    private ForeignAlert linked(ForeignAlert alert) {
        Optional<ParticipantRef> site = siteOf(alert);
        Optional<Row> card = only(cardNames(alert), site);
        Optional<ParticipantRef> ofCard = card.map(Row::participant).or(() -> site);
        Optional<String> host = card.map(found -> ((Gpu) found).node()).or(() -> hostOf(alert));
        Optional<Row> work =
                only(workNames(alert), ofCard.or(() -> nodeOf(host, ofCard).map(Node::participant)));
        Optional<ParticipantRef> ofWork = work.map(Row::participant).or(() -> ofCard);
        Optional<Node> node = nodeOf(host, ofWork);
        Optional<ParticipantRef> place = node.map(Node::participant).or(() -> ofWork);
        List<Row> rows =
                Stream.of(card, work, node).<Row>flatMap(Optional::stream).toList();
        return ForeignAlertBuilder.builder(alert)
                .subjects(
                        rows.isEmpty()
                                ? place
                                        .map(at -> new ForeignAlert.Subject(RowKind.PARTICIPANTS, at.key(), at.name()))
                                        .stream()
                                        .toList()
                                : rows.stream().map(AlertLinks::subject).toList())
                .participant(place.orElse(null))
                .tenants(rows.stream().flatMap(AlertLinks::tenantsOf).distinct().toList())
                .build();
    }

    private Optional<Node> nodeOf(Optional<String> host, Optional<ParticipantRef> site) {
        return nodes.find(host.orElse(null), place -> site.map(place::equals).orElse(true));
    }

    /** The participant that a label names, or else the one whose metrics connection selects these labels. */
    private Optional<ParticipantRef> siteOf(ForeignAlert alert) {
        return sole(alert.first(SITE).stream()
                        .flatMap(name -> fleet.participants().stream()
                                .filter(row -> name.equalsIgnoreCase(row.name()) || name.equals(row.id())))
                        .map(Participant::ref))
                .or(() -> sole(selected.entrySet().stream()
                        .filter(claim -> alert.labels()
                                .entrySet()
                                .containsAll(claim.getKey().selector().entrySet()))
                        .map(Map.Entry::getValue)));
    }

    private Optional<Row> only(List<Name> names, Optional<ParticipantRef> site) {
        return names.stream()
                .flatMap(name -> sole(named.getOrDefault(name, List.of()).stream()
                                .filter(row -> name.kind().equals(CARD)
                                        || site.map(place -> row.isOn(place.key()))
                                                .orElse(true)))
                        .stream())
                .findFirst();
    }

    private static <T> Optional<T> sole(Stream<T> fits) {
        List<T> all = fits.distinct().limit(2).toList();
        return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
    }

    private static List<Name> cardNames(ForeignAlert alert) {
        Optional<Name> byUuid = alert.first(CARD).filter(Gpu::identifies).map(uuid -> new Name(CARD, Gpu.keyOf(uuid)));
        if (byUuid.isPresent()) {
            return List.of(byUuid.get());
        }
        return alert.first(CARD_INDEX).stream()
                .flatMap(index -> hostOf(alert).stream()
                        .flatMap(host -> Stream.of(host, host.replaceFirst("\\..*", "")))
                        .map(host -> new Name(CARD_INDEX, Names.lower(host + "/" + index))))
                .toList();
    }

    /** A workload's own label comes first, since beside it {@code pod} often names the exporter. */
    private static List<Name> workNames(ForeignAlert alert) {
        Stream<Name> inNamespace = alert.first(NAMESPACE).stream()
                .flatMap(space -> Stream.of(WORKLOAD, POD)
                        .flatMap(kind -> alert.first(kind).map(name -> new Name(kind, space + "/" + name)).stream())
                        .limit(1));
        return Stream.concat(inNamespace, alert.first(JOB).map(id -> new Name(JOB, id)).stream())
                .toList();
    }

    private static Optional<String> hostOf(ForeignAlert alert) {
        return alert.first(HOST).map(host -> PORT.matcher(host).replaceFirst(""));
    }

    private static ForeignAlert.Subject subject(Row row) {
        RowKind kind = RowKind.NODES;
        if (row instanceof Gpu) {
            kind = RowKind.GPUS;
        } else if (row instanceof ServingJob) {
            kind = RowKind.SERVING;
        } else if (row instanceof Task) {
            kind = RowKind.TASKS;
        }
        return new ForeignAlert.Subject(kind, row.key(), row.label());
    }

    private static Stream<String> tenantsOf(Row row) {
        if (row instanceof Gpu card) {
            return card.tenants().stream();
        }
        if (row instanceof ServingJob job) {
            return Stream.ofNullable(job.tenant());
        }
        return row instanceof Task task ? Stream.ofNullable(task.tenant()) : Stream.empty();
    }
}
