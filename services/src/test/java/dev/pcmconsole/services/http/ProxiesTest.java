package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import java.util.Map;
import java.util.Random;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The choice of a proxy. Nothing here looks up a name or opens a socket. */
class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corp.test                | http://corp.test            | true
            corp.test                | http://a.b.CORP.test.       | true
            corp.test                | http://notcorp.test         | false
            corp.test                | http://corp.test.evil.test  | false
            .corp.test               | http://a.corp.test          | true
            .corp.test               | http://corp.test            | false
            *.Corp.test              | http://a.b.corp.test        | true
            *.corp.test              | http://acorp.test           | false
            gpu*.corp.test           | http://gpu07.corp.test      | true
            *                        | http://[fd00::1]            | true
            a.test, b.test c.test,,  | http://c.test               | true
            corp.test:8443           | http://a.corp.test:8443     | true
            corp.test:8443           | http://a.corp.test          | false
            *.corp.test:80           | http://a.corp.test          | true
            10.1.2.3                 | http://10.1.2.3:9090        | true
            1.2.3                    | http://10.1.2.3             | false
            10.1.*                   | http://10.1.2.3             | true
            10.1.*                   | http://9.10.1.3             | false
            10.16.0.0/12             | http://10.31.255.1          | true
            10.16.0.0/12             | http://10.32.0.1            | false
            0.0.0.0/0                | http://a.test               | false
            10.0.0.0/33              | http://10.0.0.0             | false
            fd00::/8                 | http://[fd12::1]            | true
            fd00::/8                 | http://253.0.0.1            | false
            fd00:0::1                | http://[fd00::1]:9090       | true
            [fd00::1]:9090           | http://[fd00::1]:9090       | true
            [fd00::1]:9091           | http://[fd00::1]:9090       | false
            ''                       | http://a.test               | false
            ''                       | http://localhost:9090       | true
            ''                       | http://127.0.0.2            | true
            ''                       | http://[::1]                | true
            """)
    void aServerIsReachedDirectlyIfTheListNamesIt(String list, String url, boolean direct) throws SourceException {
        assertThat(chosen(Map.of("HTTP_PROXY", "proxy.test:3128", "no_proxy", list), url))
                .isEqualTo(direct ? "direct" : "proxy.test:3128");
    }

    @Test
    void eachSchemeHasItsVariableInEitherCase() throws SourceException {
        Map<String, String> both = Map.of(
                "HTTP_PROXY",
                " ",
                "http_proxy",
                "a.test:1",
                "HTTPS_PROXY",
                "http://b.test:2/",
                "https_proxy",
                "c.test:3");

        assertThat(chosen(both, "http://x.test")).isEqualTo("a.test:1");
        assertThat(chosen(both, "https://x.test")).isEqualTo("b.test:2");
        assertThat(chosen(Map.of("HTTP_PROXY", "a.test:1"), "https://x.test")).isEqualTo("direct");
        assertThat(chosen(Map.of("HTTPS_PROXY", "socks5://s.test"), "https://x.test"))
                .isEqualTo("s.test:1080");
    }

    @ParameterizedTest
    @CsvSource({
        "http://ops:hush@, source.proxy.malformed",
        "http://ops:12/hush@proxy.test:3128, source.proxy.malformed",
        "https://ops:hush@proxy.test, source.proxy.unsupported",
        "socks5://ops:hush@proxy.test, source.proxy.unsupported"
    })
    void anUnusableProxyIsNamedButNotQuoted(String value, String key) {
        Message reason =
                assertFails(SourceState.ERROR, key, () -> chosen(Map.of("http_proxy", value), "http://x.test"));

        assertThat(reason.arguments()).containsExactly("http_proxy");
    }

    @Test
    void noListBreaksTheChoiceOrHidesAGoodEntry() throws SourceException {
        String[] pieces = {"*", ".", ":", "/", "[", "]", "(", "\\E", "%", "10", "999", "fd00", "::", "a", "名", ","};
        Random random = new Random(7);
        for (int i = 0; i < 2000; i++) {
            StringBuilder list = new StringBuilder();
            random.ints(random.nextInt(9), 0, pieces.length).forEach(piece -> list.append(pieces[piece]));
            Map<String, String> environment =
                    Map.of("HTTP_PROXY", "p.test:1", "NO_PROXY", list + ",corp.test,10.0.0.0/8");

            assertThat(chosen(environment, "http://a.corp.test")).as("%s", list).isEqualTo("direct");
            assertThat(chosen(environment, "http://10.1.2.3")).as("%s", list).isEqualTo("direct");
        }
    }

    private static String chosen(Map<String, String> environment, String url) throws SourceException {
        return new Proxies(environment)
                .forUrl(HttpUrl.get(url))
                .map(ProxyServer::toString)
                .orElse("direct");
    }
}
