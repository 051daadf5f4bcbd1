package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceOpener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens sources for a test, with a clock and a token of its own, and closes them after it. */
public final class TestSources implements AfterEachCallback {
    public static final Instant START = Instant.parse("2026-03-02T08:00:00Z");
    public static final String TOKEN = "opensesame-4711";
    public static final SecretRef TOKEN_REF = new SecretRef.InEnvironment("TEST_TOKEN");

    public final TestClock clock = new TestClock(START);
    public final Map<String, String> environment = new HashMap<>(Map.of("TEST_TOKEN", TOKEN));
    private final List<SourceOpener.Opened> opened = new ArrayList<>();

    public static HttpUrl loopback(String scheme, int port) {
        return HttpUrl.get(scheme + "://127.0.0.1:" + port);
    }

    public Source open(ConnectionBuilder connection) {
        return open(connection, ReplyLimits.STANDARD).source();
    }

    public SourceOpener.Opened open(ConnectionBuilder connection, ReplyLimits limits) {
        SourceOpener.Opened source = new SourceOpener(clock, environment, limits).open(connection.build());
        opened.add(source);
        return source;
    }

    /** Where the coordinator of a running demo listens. */
    public static HttpUrl coordinatorOf(DemoFederation demo, Path folder) throws IOException {
        Path config = folder.resolve("demo.yaml");
        demo.writeConfig(config);
        Matcher address = Pattern.compile("address: '(.+)'").matcher(Files.readString(config));
        assertThat(address.find()).isTrue();
        return HttpUrl.get("http://" + address.group(1));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        opened.forEach(SourceOpener.Opened::close);
    }
}
