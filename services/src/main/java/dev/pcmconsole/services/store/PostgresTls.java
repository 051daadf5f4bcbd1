package dev.pcmconsole.services.store;

import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

/** Makes the driver trust and present what any other connection would. It is public because the driver makes it by name. */
public final class PostgresTls extends WrappedFactory {
    private static final String CA = "pcm.ca";
    private static final String CERT = "pcm.cert";
    private static final String KEY = "pcm.key";
    private static final String UNVERIFIED = "pcm.unverified";
    private static final String ONLY_CHACHA = "pcm.onlyChaCha";

    private final boolean onlyChaCha;

    public PostgresTls(Properties settings) throws SourceException, GeneralSecurityException {
        onlyChaCha = Boolean.parseBoolean(settings.getProperty(ONLY_CHACHA));
        factory = Boolean.parseBoolean(settings.getProperty(UNVERIFIED))
                ? new NonValidatingFactory(null)
                : Tls.load(new TlsFiles(path(settings, CA), path(settings, CERT), path(settings, KEY)))
                        .sslSocketFactory();
    }

    /**
     * Without its optimising compiler, the JVM reads ChaCha20 four times as fast as AES. PostgreSQL chooses by its own order, so
     * it takes ChaCha20 only if nothing else is offered.
     */
    static void offer(boolean onlyChaCha, Properties settings) {
        settings.setProperty("sslfactory", PostgresTls.class.getName());
        settings.setProperty(ONLY_CHACHA, Boolean.toString(onlyChaCha));
    }

    /** Whether the handshake failed for another reason than the server's certificate. */
    static boolean mayLackCipher(SQLException failure) {
        return failure.getCause() instanceof SSLHandshakeException refused
                && !(refused.getCause() instanceof CertificateException);
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        SSLSocket socket = (SSLSocket) super.createSocket(plain, host, port, autoClose);
        socket.setEnabledCipherSuites(Stream.of(socket.getEnabledCipherSuites())
                .filter(suite -> !onlyChaCha || suite.contains("CHACHA20"))
                .toArray(String[]::new));
        return socket;
    }

    /** With no files, TLS is used if the server offers it, and the server is not verified. */
    static void demand(@Nullable TlsFiles files, Properties settings) {
        if (files == null) {
            settings.setProperty(UNVERIFIED, "true");
            return;
        }
        settings.setProperty("sslmode", "verify-full");
        Optional.ofNullable(files.ca()).ifPresent(file -> settings.setProperty(CA, file.toString()));
        Optional.ofNullable(files.cert()).ifPresent(file -> settings.setProperty(CERT, file.toString()));
        Optional.ofNullable(files.key()).ifPresent(file -> settings.setProperty(KEY, file.toString()));
    }

    private static @Nullable Path path(Properties settings, String key) {
        String value = settings.getProperty(key);
        return value == null ? null : Path.of(value);
    }
}
