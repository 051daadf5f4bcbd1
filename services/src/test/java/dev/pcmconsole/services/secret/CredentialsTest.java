package dev.pcmconsole.services.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
    private final TestClock clock = new TestClock(TestSources.START);
    private final Redactor redactor = new Redactor();
    private Path file;
    private Credentials credentials;

    @BeforeEach
    void keepTheTokenInAFile(@TempDir Path folder) {
        file = folder.resolve("token");
        credentials = of(new SecretRef.InFile(file));
    }

    @Test
    void readsAgainOnlyAfterAFailure() throws Exception {
        Files.writeString(file, "first");
        credentials.token();
        Files.writeString(file, "second");

        assertThat(credentials.token()).contains("first");
        credentials.distrust();
        assertThat(credentials.token()).contains("second");
        assertThat(redactor.text("first, second")).isEqualTo("••••, ••••");
    }

    @Test
    void renewsAJwtBeforeItExpires() throws Exception {
        Files.writeString(file, jwt(600));
        credentials.token();
        Files.writeString(file, jwt(1200));

        clock.advance(Duration.ofMinutes(8));
        assertThat(credentials.token()).contains(jwt(600));
        clock.advance(Duration.ofSeconds(90));
        assertThat(credentials.token()).contains(jwt(1200));
        assertThat(credentials.expiredAt()).isEmpty();
    }

    @Test
    void knowsWhenItsTokenExpired() throws Exception {
        Files.writeString(file, jwt(-5));
        credentials.token();

        assertThat(credentials.expiredAt()).contains(TestSources.START.minusSeconds(5));
    }

    @Test
    void tellsWhetherThereIsAnotherTokenToTry() throws Exception {
        assertThat(credentials.changed()).isFalse();
        Files.writeString(file, "first");
        assertThat(credentials.changed()).isTrue();
        assertThat(credentials.changed()).isFalse();
    }

    @Test
    void hasNoTokenWithoutASecret() throws SourceException {
        assertThat(of(null).token()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"opaque", "a.!.c", "a.e30.c", ".."})
    void findsNoExpiryInOtherTokens(String token) {
        assertThat(Jwt.expiry(token)).isEmpty();
    }

    private Credentials of(SecretRef ref) {
        return new Credentials(ref, Duration.ofMinutes(1), new SecretReader(Map.of()), redactor, clock);
    }

    private static String jwt(long secondsLeft) {
        String claims = "{\"sun\": \"ops\", \"exp\": " + (TestSources.START.getEpochSecond() + secondsLeft) + "}";
        return "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".c2ln";
    }
}
