package dev.pcmconsole.services.store;

import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.WrappedFactory;

/** Makes the driver trust and present what any other connection would. It is public because the driver makes it by name. */
public final class PostgresTls extends WrappedFactory {
    private static final String CA = "pcm.ca";
    private static final String CERT = "pcm.cert";
    private static final String KEY = "pcm.key";

    public PostgresTls(Properties settings) throws SourceException {
        factory = Tls.load(new TlsFiles(path(settings, CA), path(settings, CERT), path(settings, KEY)))
                .sslSocketFactory();
    }

    /** The server's certificate and its name are then checked. */
    static void demand(TlsFiles files, Properties settings) {
        settings.setProperty("sslmode", "verify-full");
        settings.setProperty("sslfactory", PostgresTls.class.getName());
        Optional.ofNullable(files.ca()).ifPresent(file -> settings.setProperty(CA, file.toString()));
        Optional.ofNullable(files.cert()).ifPresent(file -> settings.setProperty(CERT, file.toString()));
        Optional.ofNullable(files.key()).ifPresent(file -> settings.setProperty(KEY, file.toString()));
    }

    private static @Nullable Path path(Properties settings, String key) {
        String value = settings.getProperty(key);
        return value == null ? null : Path.of(value);
    }
}
