package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lists algorithms, and keeps their code for each cluster. */
final class AlgorithmRoutes {
    private static final int MAX_UPLOADS = 100;

    private record Address(
            long cluster, String resourceType, String card, String taskType, String dataset, String name) {}

    private final Clusters clusters;
    private final Map<Address, String> uploads = new LinkedHashMap<>();

    AlgorithmRoutes(Clusters clusters) {
        this.clusters = clusters;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/schedule/ai/getAlgorithms/:adapterId/:resourceType/:taskType/:dataset", this::list),
                Route.get("/schedule/downloadAlgorithmCode", this::download),
                Route.post("/schedule/uploadAlgorithmCode", this::upload));
    }

    private Payload list(Call call) {
        String dataset = call.string("dataset");
        boolean offered = Adapter.byId(call.string("adapterId")).equals(Adapter.AI)
                && AiCatalogue.RESOURCE_TYPES.contains(call.string("resourceType"))
                && AiCatalogue.TASK_TYPES.contains(call.string("taskType"));
        Stream<String> uploaded = uploads.keySet().stream()
                .filter(address ->
                        address.dataset().equals(dataset) && address.taskType().equals(call.string("taskType")))
                .map(Address::name);
        List<String> names = Stream.concat(AiCatalogue.algorithms(dataset).stream(), uploaded)
                .distinct()
                .toList();
        return Payload.names("algorithms", offered ? names : List.of());
    }

    private Payload download(Call call) {
        Address address = address(call::string);
        String code = uploads.containsKey(address) ? uploads.get(address) : stockCode(address);
        String field = call.variant().has(Quirk.REST_CODE_UNDER_ALGORITHMS) ? "algorithms" : "code";
        return Payload.object(out -> out.text(field, code));
    }

    private Payload upload(Call call) {
        Body body = call.body();
        uploads.put(
                address(field -> body.require(field).string(field)),
                body.require("code").string("code"));
        if (uploads.size() > MAX_UPLOADS) {
            uploads.remove(uploads.keySet().iterator().next());
        }
        return Payload.NONE;
    }

    private Address address(UnaryOperator<String> field) {
        SitePlan plan = clusters.reach(Adapter.byId(field.apply("adapterId")), field.apply("clusterId"))
                .plan();
        return new Address(
                plan.id(),
                AiCatalogue.oneOf(AiCatalogue.RESOURCE_TYPES, "resource type", field.apply("resourceType")),
                AiCatalogue.oneOf(AiCatalogue.cards(plan), "card", field.apply("card")),
                AiCatalogue.oneOf(AiCatalogue.TASK_TYPES, "task type", field.apply("taskType")),
                AiCatalogue.oneOf(AiCatalogue.DATASETS, "dataset", field.apply("dataset")),
                field.apply("algorithm"));
    }

    /** The batch size differs from cluster to cluster, which gives a comparison something to show. */
    private static String stockCode(Address address) {
        AiCatalogue.oneOf(AiCatalogue.algorithms(address.dataset()), "algorithm", address.name());
        return """
                # Trains %s on %s with %s.
                from trainer import build_model, load_dataset, save

                BATCH_SIZE = %s
                LEARNING_RATE = 3e-4
                EPOCHS = 30


                def main():
                    data = load_dataset(batch_size=BATCH_SIZE)
                    model = build_model(learning_rate=LEARNING_RATE)
                    for epoch in range(EPOCHS):
                        loss = model.fit(data)
                        print(f"epoch {epoch} loss {loss:.4f}")
                    save(model)


                if __name__ == "__main__":
                    main()
                """.formatted(address.name(), address.dataset(), address.taskType(), 32 * (1 + address.cluster() % 5));
    }
}
