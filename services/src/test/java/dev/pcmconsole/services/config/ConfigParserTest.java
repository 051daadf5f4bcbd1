package dev.pcmconsole.services.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Contact;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigParserTest {
    private static final List<SourceType> TYPES = List.of(new PcmGrpcType(), new SlurmType(), new PrometheusType());
    private static final String SAMPLE = """
            version: 1
            connections:
              - {name: 联邦, type: pcm-grpc, address: "hub.example.org:2004", followMetricsUrls: false}
              - name: lab
                type: slurm
                url: http://head.example.org:6820
                user: no
                token: {file: slurm.jwt}
                participant: 1706858330967773111
                timeout: 1m30s
            """;

    @TempDir
    Path folder;

    @Test
    void readsContactsAndRefusesWhatIsNoPlainAddress() throws Exception {
        String contacts = """
                contacts:
                  campus: {name: Campus HPC, email: hpc@example.org}
                  "nlp\u00a0": {email: [a@example.org, o'hara+gpu@example.org]}
                  1706858330967773111: {name: 王芳}
                """;

        assertThat(read(SAMPLE + contacts).operations().contacts())
                .isEqualTo(Map.of(
                        "campus", new Contact("Campus HPC", List.of("hpc@example.org")),
                        "nlp", new Contact("nlp", List.of("a@example.org", "o'hara+gpu@example.org")),
                        "1706858330967773111", new Contact("王芳", List.of())));
        Map.of(
                        "{email: hpc}", "contacts.notAddress",
                        "{email: 'a@example.org; b@example.org'}", "contacts.notAddress",
                        "{email: 'mailto:a@example.org'}", "contacts.notAddress",
                        "{mail: a@example.org}", "config.didYouMean",
                        "a@example.org", "config.needsMap")
                .forEach((contact, key) -> assertThat(catchThrowableOfType(
                                        ConfigException.class, () -> read(SAMPLE + "contacts:\n  lab: " + contact))
                                .reason()
                                .toString())
                        .contains(key));
    }

    @Test
    void readsBothWaysToLogsAndRefusesHalfOfOne() throws Exception {
        String upToLogs = SAMPLE + "    logs: ";

        assertThat(read(upToLogs + "{mount: {remote: /scratch, local: mnt}}")
                        .connections()
                        .get(1)
                        .logs())
                .isEqualTo(new LogAccess.Mount("/scratch/", folder.resolve("mnt")));
        assertThat(read(upToLogs + "{command: [cat, '{path}']}")
                        .connections()
                        .get(1)
                        .logs())
                .isEqualTo(new LogAccess.Command(List.of("cat", "{path}"), folder));
        Map.of(
                        "{command: [cat, {path}]}",
                        "config.needsPath",
                        "{command: ['{path}']}",
                        "config.needsPath",
                        "{command: [cat]}",
                        "config.needsPath",
                        "{mount: {remote: scratch, local: mnt}}",
                        "config.relativeRemote",
                        "{mount: {local: mnt}}",
                        "config.needsMap",
                        "{}",
                        "config.oneOf")
                .forEach((logs, key) -> assertThat(
                                catchThrowableOfType(ConfigException.class, () -> read(upToLogs + logs))
                                        .reason()
                                        .toString())
                        .contains(key));
    }

    @Test
    void readsValuesAsWrittenAndFillsInTheDefaults() throws Exception {
        Config config = read(SAMPLE);

        assertThat(config.connections())
                .extracting(
                        Connection::name,
                        Connection::address,
                        c -> c.refresh().toSeconds(),
                        c -> c.timeout().toSeconds(),
                        Connection::followMetricsUrls)
                .containsExactly(
                        tuple("联邦", "hub.example.org:2004", 10L, 15L, false),
                        tuple("lab", "http://head.example.org:6820", 30L, 90L, true));
        assertThat(config.connections().get(1).texts())
                .isEqualTo(Map.of("user", "no", "participant", "1706858330967773111"));
        assertThat(config.connections().get(1).token()).isEqualTo(new SecretRef.InFile(folder.resolve("slurm.jwt")));
        assertThat(config).extracting(Config::demo, Config::readOnly).containsOnly(false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsSaves(String charset) throws Exception {
        byte[] saved = ("\uFEFF" + SAMPLE.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

        assertThat(read(saved).connections()).isEqualTo(read(SAMPLE).connections());
    }

    @Test
    void aHeaderIsTextOrASecret() throws Exception {
        Connection lab = lab("headers: {X-Scope-OrgID: 007, X-Api-Key: {env: KEY}, Cookie: {keyring: true}}");

        assertThat(lab.headers()).isEqualTo(Map.of("X-Scope-OrgID", "007"));
        assertThat(lab.secretHeaders())
                .isEqualTo(Map.of(
                        "X-Api-Key",
                        new SecretRef.InEnvironment("KEY"),
                        "Cookie",
                        new SecretRef.InKeyring("lab/Cookie")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'user: no'        | 'user:\tno'              | 7 | config.tabInLine
            '    user'        | '\tuser'                 | 7 | config.tab
            'user: no'        | 'user：no'               | 7 | config.wideColon
            'name: lab'       | 'name： lab'             | 4 | config.wideColon
            'connections:'    | 'connections：'          | 2 | config.wideColon
            'file: slurm'     | 'file：slurm'            | 8 | config.wideColon
            'user: no'        | 'user:\u00A0no'          | 7 | config.oddSpace
            '    user'        | '\u00A0\u00A0  user'     | 7 | config.oddSpace
            '- name: lab'     | '-\u00A0name: lab'       | 4 | config.oddSpace
            ', type: pcm'     | ',\u3000type: pcm'       | 3 | config.oddSpace
            """)
    void aCharacterThatOnlyLooksRightIsNamedOnItsOwnLine(String good, String bad, String line, String problem) {
        Message mistake = mistakeIn(SAMPLE.replace(good, bad).getBytes(UTF_8));

        assertThat(mistake.arguments().get(1)).isEqualTo(line);
        assertThat(((Message) mistake.arguments().get(2)).key()).isEqualTo(problem);
    }

    @Test
    void suchACharacterWithinANameOrACommentIsNotBlamedForAnotherMistake() throws Exception {
        String text =
                SAMPLE.replace("name: lab", "name: GPU：东\u00A0区 # 注：\u00A0").replace("user: no", "user: no\u00A0");

        assertThat(read(text).connections().get(1).texts()).containsEntry("user", "no");
        assertThat(mistakeIn(text.replace("1m30s", "15").getBytes(UTF_8)).toString())
                .contains("config.notDuration");
    }

    @Test
    void letterCaseInATypeAndATrailingSlashChangeNothing() throws Exception {
        String sloppy = SAMPLE.replace("type: slurm", "type: Slurm")
                .replace("pcm-grpc", "PCM-gRPC")
                .replace(":6820", ":6820/")
                .replace(":2004", ":2004/");

        assertThat(read(sloppy).connections()).isEqualTo(read(SAMPLE).connections());
    }

    @Test
    void readsEveryPlaceOfASecret() throws Exception {
        assertThat(lab("token: {file: ~/a.jwt}").token()).isEqualTo(new SecretRef.InFile(folder.resolve("home/a.jwt")));
        assertThat(lab("token: {env: NAME}").token()).isEqualTo(new SecretRef.InEnvironment("NAME"));
        assertThat(lab("token: {keyring: true}").token()).isEqualTo(new SecretRef.InKeyring("lab"));
        assertThat(lab("token: {command: [bin/get, a/b]}").token())
                .isEqualTo(new SecretRef.FromCommand(
                        List.of(folder.resolve("bin/get").toString(), "a/b"), folder));
    }

    @Test
    void aSelectorIsAMappingOrOneLine() throws Exception {
        Map<String, String> labels = Map.of("cluster", "east", "zone", "a");

        assertThat(lab("selector: {cluster: east, zone: a}").selector()).isEqualTo(labels);
        assertThat(lab("selector: 'cluster=\"east\", zone=a'").selector()).isEqualTo(labels);
    }

    @Test
    void topLevelKeysReachEveryConnection() throws Exception {
        Config config = read(SAMPLE + "readOnly: yes\nfollowMetricsUrls: false\ntenantAliases: {phys: physics}\n");

        assertThat(config.connections())
                .allMatch(connection -> connection.readOnly() && !connection.followMetricsUrls());
        assertThat(config.aliases().resolve("lab", "phys")).isEqualTo("physics");
    }

    @Test
    void tlsMakesAnAddressSecureAndMergeKeysShareSettings() throws Exception {
        Path ca = Files.createFile(folder.resolve("ca.pem"));

        Config config = read("""
                connections:
                  - &first {name: a, type: pcm-grpc, address: "[::1]:2004", tls: {ca: ca.pem}}
                  - {<<: *first, name: b}
                """);

        assertThat(config.connections())
                .extracting(
                        Connection::name,
                        c -> c.endpoint().isHttps(),
                        c -> c.tls().ca())
                .containsExactly(tuple("a", true, ca), tuple("b", true, ca));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: slurm      | type: slrum               | 5  | type       | config.unknownValue    | slurm
            type: slurm      | tpye: slurm               | 5  | tpye       | config.unknownKey      | type
            timeout: 1m30s   | timout: 5s                | 10 | timout     | config.unknownKey      | timeout
            timeout: 1m30s   | address: a:1              | 10 | address    | config.unknownKey      | url
            timeout: 1m30s   | timeout: 15               | 10 | timeout    | config.notDuration     | 15s
            timeout: 1m30s   | refresh: 0s               | 10 | refresh    | config.durationRange   | 0s
            timeout: 1m30s   | readOnly: maybe           | 10 | readOnly   | config.notFlag         | maybe
            timeout: 1m30s   | user: twice               | 10 | user       | config.repeatedKey     | 7
            timeout: 1m30s   | tls: {ca: missing.pem}    | 10 | ca         | config.missingFile     | missing.pem
            timeout: 1m30s   | tls: {cert: c.pem}        | 10 | tls        | config.certAndKey      | ``
            timeout: 1m30s   | tls: true                 | 10 | tls        | config.tlsWithoutHttps | ``
            user: no         | user:                     | 7  | user       | config.needsValue      | user:
            name: lab        | name: 联邦                | 4  | name       | config.repeatedName    | 3
            name: lab        | name: a/b                 | 4  | name       | config.badName         | ``
            http://head      | head                      | 6  | url        | config.notUrl          | http://head.example.org:6820
            url: http        | #                         | 4  | connections | slurmcommand.noWay    | ``
            :6820            | :6820?x=hunter2           | 6  | url        | config.urlQuery        | ``
            http://          | http://ops:hunter2@       | 6  | url        | config.urlCredentials  | ``
            http://          | http://ops:hunter2/x@     | 6  | url        | config.urlCredentials  | ``
            hub.example      | ops:hunter2@hub.example   | 3  | address    | config.urlCredentials  | ``
            org:2004         | org                       | 3  | address    | config.notAddress      | :2004
            {file: slurm.jwt}| hunter2                   | 8  | token      | config.inlineSecret    | {env: NAME}
            file: slurm.jwt  | env:hunter2               | 8  | env        | config.needsSpace      | env
            file: slurm.jwt  | command: get token        | 8  | command    | config.needsList       | [program, argument]
            :6820            | ：6820                    | 6  | url        | config.wideColon       | ``
            file: slurm.jwt  | hunter2                   | 8  | token      | config.inlineSecret    | {env: NAME}
            file: slurm.jwt  | keyring: hunter2          | 8  | keyring    | config.oneOf           | {env: NAME}
            1m30s            | hunter2Zx81kQ0pLm3Tt      | 10 | timeout    | config.notDuration     | ••••
            timeout: 1m30s   | hunter2Zx81kQ0pLm3Tt: a   | 10 | ••••       | config.unknownKey      | ``
            timeout: 1m30s   | headers: hunter2          | 10 | headers    | config.needsMap        | X-Scope-OrgID
            timeout: 1m30s   | headers: {A:hunter2}      | 10 | headers    | config.needsSpace      | A
            timeout: 1m30s   | headers: {A hunter2: b}   | 10 | headers    | config.header.badName  | ``
            timeout: 1m30s   | headers: {A: hunter2é}    | 10 | headers    | config.header.badValue | A
            timeout: 1m30s   | headers: {A: "b\\nhunter2"}| 10 | headers    | config.header.badValue | A
            timeout: 1m30s   | headers: {A: b, a: c}     | 10 | a          | config.repeatedKey     | 10
            timeout: 1m30s   | headers: {Upgrade: h2c}   | 10 | headers    | config.header.reserved | Upgrade
            version: 1       | version: 2                | 1  | version    | config.version         | 2
            connections:     | connection:               | 2  | connection | config.unknownKey      | connections
            """)
    void aMistakeNamesItsFileLineAndKeyWithASuggestionAndNoSecret(
            String good, String bad, String line, String key, String problem, String hint) {
        Message mistake = mistakeIn(SAMPLE.replace(good, bad).getBytes(UTF_8));

        assertThat(mistake.arguments()).startsWith(file().toString(), line, key);
        Message what = (Message) mistake.arguments().get(3);
        assertThat(what.key()).isEqualTo(problem);
        assertThat(what.arguments().toString()).contains(hint).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\tuser: hunter2", "    user: a: hunter2", "    user: *hunter2", "    user: hunter2\u0007"})
    void brokenYamlNamesItsLineAndDoesNotQuoteIt(String line) {
        Message mistake = mistakeIn(SAMPLE.replace("    user: no", line).getBytes(UTF_8));

        assertThat(mistake.arguments()).startsWith(file().toString(), "7");
        assertThat(mistake.toString()).doesNotContain("hunter2");
    }

    @Test
    void aFileThatIsNoConfigurationIsRefusedPlainly() {
        assertThatThrownBy(() -> parser().read(file())).hasMessage("source.file.missing");
        assertThatThrownBy(() -> parser().read(folder)).hasMessage("source.file.failed");
        assertThat(mistakeIn("# nothing\n".getBytes(UTF_8)).key()).isEqualTo("config.empty");
        assertThat(mistakeIn(SAMPLE.getBytes(Charset.forName("GBK"))).key()).isEqualTo("source.file.encoding");
        assertThat(mistakeIn(new byte[3 << 20]).key()).isEqualTo("config.tooLarge");
        assertThat(mistakeIn("[".repeat(100_000).getBytes(UTF_8)).toString()).contains("config.syntax");
    }

    private Connection lab(String setting) throws Exception {
        return read("connections: [{name: lab, type: prometheus, url: 'http://head.example.org', " + setting + "}]")
                .connections()
                .get(0);
    }

    private Message mistakeIn(byte[] content) {
        return catchThrowableOfType(ConfigException.class, () -> read(content)).reason();
    }

    private Config read(String text) throws Exception {
        return read(text.getBytes(UTF_8));
    }

    private Config read(byte[] content) throws Exception {
        return parser().read(Files.write(file(), content));
    }

    private Path file() {
        return folder.resolve("config.yaml");
    }

    private ConfigParser parser() {
        return new ConfigParser(TYPES, UserFolders.of("Linux", folder.resolve("home"), Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "postgresql://db.example.org/pcm, db.example.org:5432/pcm",
        "POSTGRES://db_1:6432/运维/, db_1:6432/运维",
        "jdbc:postgresql://[::1]:5433/pcm, [::1]:5433/pcm"
    })
    void aFollowerNeedsNothingButItsDatabase(String url, String address) throws Exception {
        Config config =
                read("history: {url: '" + url + "', user: wall, password: {env: PCM_DB}, tls: true, follow: true}");

        assertThat(config.connections()).isEmpty();
        assertThat(config.operations().team())
                .extracting(TeamStore::address, TeamStore::user, TeamStore::password, TeamStore::tls, TeamStore::follow)
                .containsExactly(
                        address, "wall", new SecretRef.InEnvironment("PCM_DB"), new TlsFiles(null, null, null), true);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "history: {url: 'postgresql://ops:hunter2@db/pcm', user: ops}|team.config.extras",
                "history: {url: 'postgresql://db/pcm?password=hunter2', user: ops}|team.config.extras",
                "history: {url: 'mysql://db/pcm', user: ops}|team.config.url",
                "history: {url: 'postgresql://db', user: ops}|team.config.url",
                "history: {url: 'postgresql://db:99999/pcm', user: ops}|team.config.url",
                "history: {url: 'postgresql://db/pcm'}|config.missingKey",
                "history: {url: 'postgresql://db/pcm', user: ops, password: hunter2}|config.inlineSecret",
                "history: {follow: true}|config.missingKey"
            })
    void aWrongDatabaseIsRefusedWithoutQuotingAPassword(String line, String key) {
        assertThat(catchThrowableOfType(ConfigException.class, () -> read(SAMPLE + line))
                        .reason()
                        .toString())
                .contains(key)
                .doesNotContain("hunter2");
    }
}
