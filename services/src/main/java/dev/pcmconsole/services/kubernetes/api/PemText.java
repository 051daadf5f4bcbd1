package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Path;

/** A certificate or a key, with where it is from. */
record PemText(String text, String place) {
    static PemText of(Path file) throws SourceException {
        return new PemText(Pem.read(file), file.toString());
    }

    @Override
    public String toString() {
        return place;
    }
}
