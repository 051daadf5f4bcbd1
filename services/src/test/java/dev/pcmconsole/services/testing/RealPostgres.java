package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.secret.SecretRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;

/**
 * A PostgreSQL server on loopback, set up by the commands of the manual. It is Debian's, unless {@code PCM_TEST_POSTGRES} names
 * another folder of programs. Starting it needs root.
 */
public final class RealPostgres implements AutoCloseable {
    public static final String RECORDER = "pcm_recorder";
    public static final String OPERATOR = "ops1";
    public static final String VIEWER = "wall";
    /** A viewer that logs in by a certificate, and in no other way. */
    public static final String CERTIFIED = "certified";

    public static final Map<String, String> PASSWORDS =
            Map.of(RECORDER, "first secret", OPERATOR, "second secret", VIEWER, "third secret");

    private static RealPostgres shared;

    public final int port;
    private final Path programs;
    private final Path folder;
    private final HeldCertificate authority =
            new HeldCertificate.Builder().certificateAuthority(0).build();

    public RealPostgres() throws IOException {
        String named = System.getenv("PCM_TEST_POSTGRES");
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"));
                Socket free = RawServer.refusing()) {
            programs = named != null
                    ? Path.of(named)
                    : versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
            port = free.getLocalPort();
        }
        folder = Files.createTempDirectory("pcm-postgres");
        HeldCertificate certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        Files.writeString(certificateFile(), certificate.certificatePem());
        Path key = Files.writeString(folder.resolve("key.pem"), certificate.privateKeyPkcs8Pem());
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
        for (Path own : List.of(folder, key)) {
            Files.setOwner(
                    own, own.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        run("initdb", "-N", "-E", "UTF8", "--no-locale", "--auth-local=trust", "--auth-host=scram-sha-256", "data");
        Files.writeString(folder.resolve("data/clients.pem"), authority.certificatePem());
        Path rules = folder.resolve("data/pg_hba.conf");
        Files.writeString(rules, "hostssl pcm " + CERTIFIED + " 127.0.0.1/32 cert\n" + Files.readString(rules));
        start();
        String manual = Files.readString(Path.of("..", "docs", "team.md"));
        Files.writeString(
                folder.resolve("roles.sql"),
                manual.split("```sql\n", -1)[1].split("```", -1)[0] + "CREATE USER " + CERTIFIED
                        + " IN ROLE pcm_viewer;");
        run(
                "psql",
                "-h",
                folder.toString(),
                "-p",
                String.valueOf(port),
                "-v",
                "ON_ERROR_STOP=1",
                "-f",
                "roles.sql",
                "postgres");
    }

    /** One for all tests of this JVM, which stops when that ends. */
    public static synchronized RealPostgres shared() {
        try {
            if (shared == null) {
                shared = new RealPostgres();
                Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It is its own authority, and is for the address 127.0.0.1 alone. */
    public Path certificateFile() {
        return folder.resolve("certificate.pem");
    }

    public HeldCertificate clientCertificate(String commonName) {
        return new HeldCertificate.Builder()
                .commonName(commonName)
                .signedBy(authority)
                .build();
    }

    public TeamStore store(String role) {
        return new TeamStore("127.0.0.1", port, "pcm", role, new SecretRef.Typed(PASSWORDS.get(role)), null, false);
    }

    /** The line of a configuration, whose password goes into a file in that folder. {@code more} begins with a comma. */
    public String history(Path home, String role, String more) throws IOException {
        Path password = Files.writeString(home.resolve(role + ".password"), PASSWORDS.get(role));
        return "history: {url: 'postgresql://127.0.0.1:%d/pcm', user: %s, password: {file: '%s'}%s}\n"
                .formatted(port, role, password, more);
    }

    public void empty() {
        try {
            ask(RECORDER, "DROP SCHEMA IF EXISTS pcm_console CASCADE");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs a statement as that role, and gives the first column of its rows. */
    public List<String> ask(String role, String statement) throws SQLException {
        try (java.sql.Connection connection = DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + port + "/pcm?currentSchema=pcm_console",
                        role,
                        PASSWORDS.get(role));
                Statement query = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (query.execute(statement)) {
                for (ResultSet rows = query.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    public void start() {
        run(
                "pg_ctl",
                "-D",
                "data",
                "-l",
                "log",
                "-w",
                "start",
                "-o",
                "-h 127.0.0.1 -p %d -k %s -c ssl=on -c ssl_ca_file=clients.pem -c ssl_cert_file=%s -c ssl_key_file=%2$s/key.pem"
                        .formatted(port, folder, certificateFile()));
    }

    /** Starts it again with these lines in place of those given before. */
    public void restartWith(String settings) throws IOException {
        stop();
        Files.writeString(folder.resolve("data/postgresql.auto.conf"), settings);
        start();
    }

    /** As by a crash: connections break, and the next start recovers from the log. */
    public void stop() {
        run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }

    @Override
    public void close() {
        if (Files.exists(folder.resolve("data/postmaster.pid"))) {
            stop();
        }
        org.assertj.core.util.Files.delete(folder.toFile());
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "setpriv",
                "--reuid=postgres",
                "--regid=postgres",
                "--init-groups",
                programs.resolve(program).toString()));
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
