package dev.pcmconsole.services.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.ListParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Valid records without end. In each form, {@code #} stands for a number that no other record has. */
final class EndlessReplies {
    private static final String JOB = """
            {"job_id":#,"name":"train-#","job_state":["PENDING"],"partition":"batch","user_name":"ada","submit_time":1772400000}""";
    private static final String FINISHED_JOB = """
            {"job_id":#,"name":"train-#","state":{"current":["COMPLETED"]},"user":"ada","time":{"submission":1772400000}}""";
    private static final String POD = """
            {"metadata":{"name":"train-#","namespace":"ml","uid":"u#","resourceVersion":"#"},"status":{"phase":"Pending"},\
            "spec":{"containers":[{"name":"main","resources":{"limits":{"nvidia.com/gpu":"1"}}}]}}""";
    private static final String SERIES = """
            {"metric":{"__name__":"DCGM_FI_DEV_GPU_UTIL","UUID":"GPU-a#","gpu":"0","Hostname":"n#"},"value":[1772400000,"50"]}""";
    private static final String ALERT = "{\"fingerprint\":\"a#\",\"labels\":{\"alertname\":\"DiskFull\"}}";
    private static final String SILENCED = """
            {"fingerprint":"a#","labels":{"alertname":"DiskFull"},"status":{"silencedBy":["s1"]}}""";
    private static final String SILENCE = """
            {"id":"s#","matchers":[{"name":"node","value":"n#"}],"endsAt":"2099-01-01T00:00:00Z","status":{"state":"active"}}""";
    private static final String NAMED = "{\"id\":\"#\",\"uuid\":\"GPU-a#\",\"name\":\"item-#\"}";
    private static final int PAGE = 500;
    private static final int PARTICIPANTS = 20;

    private final AtomicLong numbers = new AtomicLong();
    private final AtomicBoolean watched = new AtomicBoolean();
    private final EndlessList list;
    final int limit;

    EndlessReplies(EndlessList list, int limit) {
        this.list = list;
        this.limit = limit;
    }

    boolean answer(HttpExchange call) throws IOException {
        String path = call.getRequestURI().getPath();
        String query = String.valueOf(call.getRequestURI().getQuery());
        boolean pods = path.endsWith("/pods");
        return switch (list) {
            case SLURM_REST_JOBS -> path.matches("/slurm/.*/jobs") && endless(call, "{\"jobs\":[", JOB + ",");
            case SLURM_REST_ACCOUNTING ->
                path.matches("/slurmdb/.*/jobs") && endless(call, "{\"jobs\":[", FINISHED_JOB + ",");
            case KUBERNETES_LIST -> pods && endless(call, "{\"items\":[", POD + ",");
            case KUBERNETES_PAGES ->
                pods && page(call, "{\"metadata\":{\"continue\":\"" + numbers.get() + "\"},\"items\":[", POD, "]}");
            // The list is as endless as the watch, once the watch has brought its objects.
            case KUBERNETES_WATCH ->
                pods
                        && ((query.contains("watch=true") && !watched.getAndSet(true))
                                ? endless(call, "", "{\"type\":\"ADDED\",\"object\":" + POD + "}\n")
                                : watched.get() && endless(call, "{\"items\":[", POD + ","));
            case PROMETHEUS_SERIES ->
                query.startsWith("query=DCGM")
                        && endless(call, "{\"status\":\"success\",\"data\":{\"result\":[", SERIES + ",");
            case ALERTMANAGER_ALERTS -> path.endsWith("/alerts") && endless(call, "[", ALERT + ",");
            case ALERTMANAGER_SILENCES ->
                path.endsWith("/silences")
                        ? endless(call, "[", SILENCE + ",")
                        : path.endsWith("/alerts") && page(call, "[", SILENCED, "]");
            case REST_PAGES ->
                path.endsWith("/cluster/list") && page(call, "{\"total\":2000000000,\"list\":[", NAMED, "]}");
            case REST_REPLY -> path.endsWith("/task/list") && endless(call, "{\"list\":[", NAMED + ",");
            case TENSORFUSION_DEVICES -> path.endsWith("/devices") && endless(call, "{\"data\":[", NAMED + ",");
            default -> false;
        };
    }

    /** A gRPC message has its length in front, so it can only be too long, or one of too many. */
    Object edit(Object reply) {
        if (reply instanceof ListParticipantPhyResp registry && list == EndlessList.GRPC_PARTICIPANTS) {
            ParticipantPhyReq first = registry.getParticipantPhys(0);
            return registry.toBuilder()
                    .addAllParticipantPhys(LongStream.range(1, PARTICIPANTS)
                            .mapToObj(id -> first.toBuilder()
                                    .setId(id)
                                    .setParticipantId(id)
                                    .setName("site-" + id)
                                    .build())
                            .toList())
                    .build();
        }
        if (!(reply instanceof InfoListResp tasks)) {
            return reply;
        }
        return tasks.toBuilder()
                .addAllHpcInfoList(
                        switch (list) {
                            case GRPC_TASKS -> Collections.nCopies(limit + 1, task(""));
                            case GRPC_MESSAGE -> Collections.nCopies(260, task("x".repeat(1_000_000)));
                            default ->
                                LongStream.range(0, limit / (PARTICIPANTS - 5))
                                        .mapToObj(any -> task(""))
                                        .toList();
                        })
                .build();
    }

    private HpcInfo task(String script) {
        long number = numbers.incrementAndGet();
        return HpcInfo.newBuilder()
                .setTaskId(number)
                .setJobId(Long.toString(number))
                .setName("train-" + number)
                .setStatus("Pending")
                .setCmdScript(script)
                .build();
    }

    /** It ends when the console hangs up. */
    private boolean endless(HttpExchange call, String start, String record) throws IOException {
        Writer body = begin(call, start);
        while (!Thread.currentThread().isInterrupted()) {
            body.write(numbered(record));
        }
        return true;
    }

    private boolean page(HttpExchange call, String start, String record, String end) throws IOException {
        try (Writer body = begin(call, start)) {
            for (int i = 1; i <= PAGE; i++) {
                body.write(numbered(record) + (i < PAGE ? "," : end));
            }
        }
        return true;
    }

    private String numbered(String record) {
        return record.replace("#", Long.toString(numbers.incrementAndGet()));
    }

    private static Writer begin(HttpExchange call, String start) throws IOException {
        call.sendResponseHeaders(200, 0);
        return new BufferedWriter(new OutputStreamWriter(call.getResponseBody(), UTF_8)).append(start);
    }
}
