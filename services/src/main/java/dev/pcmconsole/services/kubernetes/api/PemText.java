package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Path;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A certificate or a key, with where it is from. */
record PemText(String text, String place) {
    /** A kubeconfig gives it as base64 under {@code <key>-data}, or as a path under {@code <key>}. */
    static @Nullable PemText of(String key, @Nullable String data, @Nullable String file, Path folder)
            throws SourceException {
        if (data != null && !data.isBlank()) {
            ByteString bytes = ByteString.decodeBase64(data);
            return new PemText(bytes == null ? "" : bytes.utf8(), key + "-data");
        }
        return file == null || file.isBlank() ? null : of(folder.resolve(file));
    }

    static PemText of(Path file) throws SourceException {
        return new PemText(Pem.read(file), file.toString());
    }

    @Override
    public String toString() {
        return place;
    }
}
