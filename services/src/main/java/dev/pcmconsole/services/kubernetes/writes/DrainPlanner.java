package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Listing;
import dev.pcmconsole.services.kubernetes.api.OwnerChain;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the pods that a drain would evict, whose they are, and what stands in the way. */
record DrainPlanner(ApiServer server, Rights rights) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    DrainByEviction plan(Target target) throws SourceException {
        Ref node = Ref.of(target.origin());
        server.require(node);
        List<JsonNode> all = livePodsOn(server, node);
        List<JsonNode> leaving = all.stream().filter(pod -> !belongsToNode(pod)).toList();
        List<String> namespaces = leaving.stream()
                .map(pod -> pod.at("/metadata/namespace").asText())
                .distinct()
                .toList();
        rights.require(namespaces.stream()
                .map(namespace -> Right.to("create", ApiKind.POD, namespace).on("eviction"))
                .toList());

        List<Message> remarks = new ArrayList<>();
        if (leaving.size() < all.size()) {
            remarks.add(Message.of("kubeaction.drain.staying", all.size() - leaving.size()));
        }
        NodeState state = target.as(Node.class).state();
        if (!leaving.isEmpty() && (state == NodeState.DOWN || state == NodeState.UNAVAILABLE)) {
            remarks.add(Message.of("kubeaction.drain.deadNode"));
        }
        Budgets budgets = new Budgets(budgetsIn(namespaces, remarks), leaving);

        OwnerChain owners = new OwnerChain(server);
        Map<String, List<JsonNode>> byWorkload = new TreeMap<>(Names::compare);
        for (JsonNode pod : leaving) {
            byWorkload
                    .computeIfAbsent(nameOf(owners.topOf(pod), pod), unseen -> new ArrayList<>())
                    .add(pod);
        }
        List<DrainByEviction.Hit> hits = new ArrayList<>();
        for (Map.Entry<String, List<JsonNode>> workload : byWorkload.entrySet()) {
            hits.add(hit(workload.getKey(), workload.getValue(), owners, budgets));
        }
        hits.sort(Comparator.comparing((DrainByEviction.Hit hit) -> hit.losses().isEmpty())
                .thenComparing(hit -> hit.cautions().isEmpty()));
        return new DrainByEviction(List.copyOf(hits), List.copyOf(remarks), TIME_LIMIT);
    }

    /** A pod that has ended holds nothing, and is left with its log. */
    static List<JsonNode> livePodsOn(ApiServer server, Ref node) throws SourceException {
        String selector = "spec.nodeName=" + node.name() + ",status.phase!=Succeeded,status.phase!=Failed";
        return Listing.of(server, ApiKind.POD, "", Map.of("fieldSelector", selector), pod -> true);
    }

    /** The server would evict a static pod or a DaemonSet's, and it would come straight back. */
    static boolean belongsToNode(JsonNode pod) {
        return pod.at("/metadata/annotations").has("kubernetes.io/config.mirror")
                || OwnerChain.referenceOf(pod).path("kind").asText().equals("DaemonSet");
    }

    private List<JsonNode> budgetsIn(List<String> namespaces, List<Message> remarks) throws SourceException {
        List<JsonNode> budgets = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (String namespace : namespaces) {
            try {
                budgets.addAll(Listing.of(server, ApiKind.DISRUPTION_BUDGET, namespace, Map.of(), budget -> true));
            } catch (Refusal e) {
                unread.add(namespace);
            }
        }
        if (!unread.isEmpty()) {
            remarks.add(Message.of("kubeaction.drain.budgetsUnread", String.join(", ", unread)));
        }
        return budgets;
    }

    private static String nameOf(JsonNode top, JsonNode pod) {
        return top.path("kind").asText("Pod") + " "
                + pod.at("/metadata/namespace").asText() + "/"
                + top.path("name").asText(pod.at("/metadata/name").asText());
    }

    private static DrainByEviction.Hit hit(String name, List<JsonNode> pods, OwnerChain owners, Budgets budgets)
            throws SourceException {
        Set<Message> losses = new LinkedHashSet<>();
        Set<Message> cautions = new LinkedHashSet<>(budgets.cautions(pods));
        JsonNode top = owners.topOf(pods.get(0));
        if (top.isMissingNode()) {
            losses.add(Message.of("kubeaction.loss.bare"));
        }
        pods.forEach(pod -> PodLoss.unknownController(pod).ifPresent(losses::add));
        PodLoss.localData(pods).ifPresent(losses::add);
        PodLoss.gang(top).ifPresent(cautions::add);
        for (List<JsonNode> ofOneJob : pods.stream()
                .filter(PodLoss::inJob)
                .collect(Collectors.groupingBy(OwnerChain::referenceOf))
                .values()) {
            JsonNode job = owners.of(ofOneJob.get(0));
            if (PodLoss.ignoresEvictions(job)) {
                continue;
            }
            if (PodLoss.exhausts(job, ofOneJob.size())) {
                losses.add(Message.of("kubeaction.loss.jobFails"));
            } else {
                cautions.add(Message.of("kubeaction.loss.jobRetry"));
            }
        }
        return new DrainByEviction.Hit(
                name,
                pods.stream()
                        .map(pod -> Ref.of(ApiKind.POD, pod))
                        .map(pod -> new DrainByEviction.Pod(pod.namespace() + "/" + pod.name(), pod.text()))
                        .toList(),
                List.copyOf(losses),
                List.copyOf(cautions));
    }
}
