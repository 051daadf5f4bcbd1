package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String SIGN_IN = "user: ops, password: {env: PCM_PASSWORD}";

    @Test
    void aPasswordAndMovedRoutesAreRead() throws Exception {
        Connection connection = parse("url: 'http://pcm:8999', ssh: login, " + SIGN_IN
                + ", routes: {schedule/getComputeCardsByCluster: /v2/cards}");

        assertThat(connection.password()).isEqualTo(new SecretRef.InEnvironment("PCM_PASSWORD"));
        assertThat(connection.token()).isNull();
        assertThat(connection.routes()).containsExactly(Map.entry(Route.CARDS.path, "/v2/cards"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "user: ops|rest.signIn.half",
                "password: {env: P}|rest.signIn.half",
                "user: ops, password: hunter2|config.inlineSecret",
                SIGN_IN + ", token: {env: T}|rest.signIn.andToken",
                "signInPath: 'https://other.example.org/login'|config.notRoute",
                "signInPath: //other.example.org|config.notRoute",
                "routes: {core/task/list: ../x}|config.notRoute",
                "routes: {core/task/list: 'core/tasks?all=1'}|config.notRoute",
                "routes: {core/task/lists: x}|core/task/list]",
                "routes: {schedule/queryResources: /pcm/v1/schedule/submit}|rest.routes.shared",
                "routes: {schedule/submit: schedule/submit2, schedule/queryResources: schedule/submit}|rest.routes.ofWrite",
                "routes: {core/task/list: hpc/cancelJob}|rest.routes.ofWrite",
                "signInPath: pcm/v1/schedule/submit|rest.routes.ofWrite",
                "signInPath: /v2/submit, routes: {schedule/submit: /v2/submit}|rest.routes.ofWrite"
            })
    void aMistakeIsNamed(String settings, String cause) {
        assertThat(mistakeIn("url: 'https://pcm.example.org', " + settings))
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void aPasswordForPlainHttpIsAMistakeOfTheFile() {
        assertThat(mistakeIn("url: 'http://pcm.example.org', " + SIGN_IN)).contains("rest.signIn.inClear");
    }

    private static String mistakeIn(String settings) {
        return catchThrowableOfType(ConfigException.class, () -> parse(settings))
                .reason()
                .toString();
    }

    private static Connection parse(String settings) throws ConfigException {
        Path folder = Path.of("unused");
        return new ConfigParser(List.of(new PcmRestType()), new UserFolders(folder, folder, folder, folder))
                .parse("connections: [{name: hub, type: pcm-rest, " + settings + "}]", folder.resolve("config.yaml"))
                .connections()
                .get(0);
    }
}
