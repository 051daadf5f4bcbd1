package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestAuthority;
import dev.pcmconsole.services.testing.TestProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThroughProxyTest extends HttpFixture {
    /** ops:p@ssword */
    private static final String SIGNED = "Proxy-Authorization: Basic b3BzOnBAc3N3b3Jk";

    @TempDir
    Path folder;

    private TestProxy proxy;

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new TestProxy(server.getPort());
        useProxy("http://ops:p%40ssword@" + proxy.address());
    }

    @AfterEach
    void stopProxy() throws IOException {
        proxy.close();
    }

    @Test
    void aPlainWriteCarriesTheCredentialsFromTheStart() throws SourceException {
        answer(200, "{}");
        Http http = http(far("http"), ReplyLimits.STANDARD);

        http.write(
                new Request.Builder()
                        .url(http.url("do").build())
                        .post(RequestBody.EMPTY)
                        .build(),
                Reply::tree);

        assertThat(proxy.asked)
                .singleElement()
                .asString()
                .startsWith("POST http://far.test:9090/do ")
                .contains(SIGNED);
    }

    @Test
    void tlsIsTunnelledAndTheServerNeverSeesTheProxysCredentials() throws Exception {
        answer(200, "[1]");

        assertThat(fetch(secure())).hasSize(1);

        assertThat(proxy.asked)
                .singleElement()
                .asString()
                .startsWith("CONNECT far.test:9090 ")
                .contains(SIGNED)
                .doesNotContain("X-Token");
        assertThat(server.takeRequest().getHeaders().get("Proxy-Authorization")).isNull();
    }

    @Test
    void strayTextAfterOneReplyDoesNotSpoilTheNext() throws IOException, SourceException {
        try (RawServer sloppy =
                RawServer.saying("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n[1]Connection: Close\r\n")) {
            useProxy("127.0.0.1:" + sloppy.port());
            Http http = http(far("http"), ReplyLimits.STANDARD);

            assertThat(List.of(fetch(http), fetch(http))).allMatch(reply -> reply.size() == 1);
        }
    }

    @Test
    void aSocksProxyIsGivenTheName() throws SourceException {
        useProxy("socks5://" + proxy.address());
        answer(200, "[1]");

        assertThat(fetch(far("http"))).hasSize(1);
        assertThat(proxy.asked).containsExactly("SOCKS far.test:9090");
    }

    @ParameterizedTest
    @CsvSource({
        "http, 407, ERROR, source.proxy.credentials",
        "https, 407, ERROR, source.proxy.credentials",
        "https, 403, UNREACHABLE, source.proxy.refused"
    })
    void aRefusalIsBlamedOnTheProxy(String scheme, int status, SourceState state, String key) {
        proxy.refuseWith(status);

        Message reason = assertFails(state, key, () -> fetch(far(scheme)));

        assertThat(reason.toString()).contains(proxy.address()).doesNotContain("ssword");
        assertThat(proxy.asked).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"http", "socks5"})
    void aProxyThatIsDownIsNamed(String scheme) throws IOException {
        try (Socket down = RawServer.refusing()) {
            useProxy(scheme + "://127.0.0.1:" + down.getLocalPort());

            Message reason = assertFails(SourceState.UNREACHABLE, "source.proxy.unreachable", () -> fetch(far("http")));

            assertThat(check(far("http")).steps())
                    .singleElement()
                    .extracting(Checkup.Step::finding)
                    .isEqualTo(reason);
        }
    }

    @Test
    void theDoctorChecksTheProxyAndThenTlsThroughItAndMasksThePassword() throws IOException {
        answer(500, "you sent p@ssword as b3BzOnBAc3N3b3Jk");

        Checkup checkup = check(secure());

        assertThat(checkup.steps())
                .extracting(step -> step.finding().key())
                .startsWith("doctor.proxy.open", "doctor.tls.good");
        assertThat(checkup.toString()).contains("you sent").doesNotContain("p@ssword", "b3BzOnBAc3N3b3Jk");
    }

    @Test
    void aReportedHostReachesTheProxyOnlyIfItsAddressesCanBeChecked() throws SourceException {
        Http unknown = followed(host -> {
            throw new UnknownHostException(host);
        });

        assertFails(SourceState.UNREACHABLE, "source.follow.unchecked", () -> fetch(unknown));
        assertThat(proxy.asked).isEmpty();

        answer(200, "[1]");
        assertThat(fetch(followed(host -> List.of(InetAddress.getLoopbackAddress()))))
                .hasSize(1);
        assertThat(proxy.asked).hasSize(1);
    }

    private Http followed(Dns resolver) {
        OkHttpClient client = new OkHttpClient.Builder()
                .dns(host -> (host.equals("far.test") ? resolver : Dns.SYSTEM).lookup(host))
                .build();
        return new Http(
                () -> client,
                far("http").followed(true).build(),
                ReplyLimits.STANDARD,
                new RetryAfter(sources.clock),
                new Proxies(sources.environment),
                null,
                Map::of);
    }

    private void useProxy(String url) {
        sources.environment.put("HTTP_PROXY", url);
        sources.environment.put("https_proxy", url);
    }

    private Checkup check(ConnectionBuilder connection) {
        SourceOpener opener = new SourceOpener(sources.clock, sources.environment, ReplyLimits.STANDARD);
        return new Doctor(opener, new PrometheusType()).check(connection.build());
    }

    private ConnectionBuilder secure() throws IOException {
        TestAuthority authority = new TestAuthority(folder);
        server.useHttps(authority
                .server(authority
                        .certificate()
                        .addSubjectAlternativeName("far.test")
                        .build())
                .sslSocketFactory());
        return far("https").tls(authority.trustOnly());
    }

    private static ConnectionBuilder far(String scheme) {
        return to(scheme, 1).url(HttpUrl.get(scheme + "://far.test:9090"));
    }
}
