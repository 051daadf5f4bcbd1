package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a paged list. Servers cap the page size without saying so, so the total decides where it ends. */
public final class Pages {
    private static final int ASKED_SIZE = 500;
    private static final int MOST_RECORDS = 20_000;

    private final RestApi api;
    private final RouteRequest request;
    private int size = ASKED_SIZE;
    private long total;

    public Pages(RestApi api, RouteRequest request) {
        this.api = api;
        this.request = request;
    }

    public static List<JsonNode> all(RestApi api, RouteRequest request) throws SourceException {
        List<JsonNode> records = new ArrayList<>();
        Pages pages = new Pages(api, request);
        pages.walk(page -> records.addAll(page) && records.size() < MOST_RECORDS);
        if (records.size() >= MOST_RECORDS && pages.total > records.size()) {
            throw SourceException.error(Message.of("rest.tooMany", request.route().path, MOST_RECORDS));
        }
        return records;
    }

    /** Hands each page's unseen records to {@code more}, for as long as that wants more and the list goes on. */
    public void walk(Predicate<List<JsonNode>> more) throws SourceException {
        Set<String> seen = new HashSet<>();
        long passed = 0;
        int idle = 0;
        for (int number = 1; idle < 2; number++) {
            List<JsonNode> page = page(number);
            passed += page.size();
            // New records push old ones to the next page. A server that overlooks the page number repeats them all.
            // Two different records of one id on the same page are no such repeat, and the caller must see both.
            List<JsonNode> unseen = page.stream()
                    .filter(record -> !seen.contains(identity(record)))
                    .distinct()
                    .toList();
            unseen.forEach(record -> seen.add(identity(record)));
            idle = unseen.isEmpty() ? idle + 1 : 0;
            if (page.isEmpty()
                    || (idle == 0 && !more.test(unseen))
                    || (total > 0 ? passed >= total : page.size() < size)) {
                return;
            }
        }
    }

    public List<JsonNode> page(int number) throws SourceException {
        JsonNode page = api.read(request.query("pageNum", number).query("pageSize", size));
        List<JsonNode> records = JsonFields.list(page.isArray() ? page : page.path("list"));
        long told = page.path("total").asLong();
        // A server may count all records though it lists only those that a filter lets through.
        if (number == 1 && records.isEmpty() && told > 0 && request.query().isEmpty()) {
            throw SourceException.error(Message.of("rest.emptyPage", request.route().path, told));
        }
        total = told;
        // Asking for the capped size from now on keeps the offsets right, whichever size the server counts by.
        if (number == 1 && !records.isEmpty() && records.size() != total) {
            size = records.size();
        }
        return records;
    }

    public int size() {
        return size;
    }

    /** As the latest page told it, or 0. */
    public long total() {
        return total;
    }

    private static String identity(JsonNode record) {
        String id = JsonFields.id(record, "id");
        return id.isEmpty() ? record.toString() : id;
    }
}
