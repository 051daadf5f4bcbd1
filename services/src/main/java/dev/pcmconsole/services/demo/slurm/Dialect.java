package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.Optional;
import java.util.stream.IntStream;

/** The API version of a request, and the ways of writing a value that depend on it. */
record Dialect(int version) {
    /** The API versions that a site's Slurm release answers. */
    static Optional<Dialect> of(SitePlan plan, String segment) {
        return (plan.on(Protocol.SLURM_22) ? IntStream.of(38) : IntStream.rangeClosed(41, 44))
                .filter(version -> segment.equals("v0.0." + version))
                .mapToObj(Dialect::new)
                .findFirst();
    }

    boolean old() {
        return version == 38;
    }

    String release() {
        return old() ? "22.05.11" : "25.11.2";
    }

    void number(JsonOut out, String name, long value) {
        if (old()) {
            out.put(name, value);
        } else {
            wrapper(out, name, true, false, value);
        }
    }

    void unset(JsonOut out, String name) {
        if (old()) {
            out.putNull(name);
        } else {
            wrapper(out, name, false, false, 0);
        }
    }

    /** A limit for which 0 means none. {@code oldInfinite} is the JSON that version 38 uses for that in this place. */
    void limit(JsonOut out, String name, long value, String oldInfinite) {
        if (value > 0) {
            number(out, name, value);
        } else if (old()) {
            out.putRaw(name, oldInfinite);
        } else {
            wrapper(out, name, false, true, 0);
        }
    }

    void meta(JsonOut out, SitePlan plan) {
        out.object("meta", () -> {
            if (old()) {
                out.object("plugin", () -> out.put("type", "openapi/v0.0.38").put("name", "Slurm OpenAPI v0.0.38"));
                out.object(
                        "Slurm",
                        () -> out.object(
                                        "version",
                                        () -> out.put("major", 22)
                                                .put("micro", 11)
                                                .put("minor", 5))
                                .put("release", release()));
            } else {
                out.object(
                        "plugin",
                        () -> out.put("type", "openapi/slurmctld")
                                .put("name", "Slurm OpenAPI slurmctld")
                                .put("data_parser", "data_parser/v0.0." + version)
                                .put("accounting_storage", "accounting_storage/slurmdbd"));
                out.object(
                        "slurm",
                        () -> out.object(
                                        "version",
                                        () -> out.put("major", "25")
                                                .put("micro", "2")
                                                .put("minor", "11"))
                                .put("release", release())
                                .put("cluster", plan.slug()));
            }
        });
    }

    private static void wrapper(JsonOut out, String name, boolean set, boolean infinite, long number) {
        out.object(name, () -> out.put("set", set).put("infinite", infinite).put("number", number));
    }
}
