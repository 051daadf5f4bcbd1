package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import okhttp3.Dns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only text and address objects: nothing here is looked up or dialled. */
class AddressGuardTest {
    @ParameterizedTest
    @CsvSource({
        "http://metrics.example.org:9090, http://metrics.example.org:9090/",
        "metrics.example.org:9090, http://metrics.example.org:9090/",
        "https://ops:hush@example.org/prom/api/v1/query?query=up#top, https://example.org/prom/",
        "http://192.0.2.7/api/v1/, http://192.0.2.7/",
        "http://[2001:db8::7]:9090, http://[2001:db8::7]:9090/"
    })
    void keepsOnlyTheServersRoot(String reported, String followed) throws SourceException {
        assertThat(AddressGuard.followable(reported)).hasToString(followed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"file:///tmp/metrics", "ftp://ops:hush@example.org", "ops:hush@example.org:9090", "n/a", ""})
    void followsOnlyHttp(String reported) {
        assertThat(assertFails(SourceState.ERROR, "source.follow.notHttp", () -> AddressGuard.followable(reported))
                        .toString())
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.0.7",
                "169.254.0.7.",
                "[fe80::7]",
                "[::ffff:169.254.0.7]",
                "2851995655",
                "0xa9fe0007",
                "0251.0376.0.7",
                "169.254.7",
                "0.0.0.0",
                "[::]",
                "224.0.0.7"
            })
    void refusesLinkLocalAndAmbiguousAddresses(String host) {
        assertFails(SourceState.ERROR, "source.follow.linkLocal", () -> AddressGuard.followable("http://" + host));
    }

    @Test
    void refusesANameIfAnyOfItsAddressesIsLinkLocal() throws IOException {
        InetAddress ordinary = InetAddress.getByAddress(new byte[] {10, 0, 0, 7});
        InetAddress linkLocal = InetAddress.getByAddress(new byte[] {(byte) 169, (byte) 254, 0, 7});
        Dns mixed = host -> List.of(ordinary, linkLocal);

        assertThat(AddressGuard.guarding(host -> List.of(ordinary)).lookup("a.test"))
                .containsExactly(ordinary);
        assertThatThrownBy(() -> AddressGuard.guarding(mixed).lookup("a.test"))
                .isInstanceOf(AddressGuard.Refusal.class);
        assertFails(SourceState.ERROR, "source.follow.linkLocal", () -> AddressGuard.checkBeforeProxy("a.test", mixed));
    }
}
