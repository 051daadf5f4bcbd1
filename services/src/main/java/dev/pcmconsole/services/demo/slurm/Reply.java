package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A JSON answer of slurmrestd. As with the real server, a status of 200 can come with errors. */
record Reply(int status, List<Problem> errors, Consumer<JsonOut> payload) {
    /** An entry of {@code errors}. The name of the code's key differs from route to route. */
    record Problem(String codeKey, int code, String text) {
        static final Problem UNPARSABLE = of(9001, "Failure during parsing");
        static final Problem UNKNOWN_JOB = of(2017, "Invalid job id specified");

        static Problem ofSubmit(int code, String text) {
            return new Problem("error_code", code, text);
        }

        static Problem of(int code, String text) {
            return new Problem("error_number", code, text);
        }
    }

    static final Reply DONE = ok(out -> {});

    static Reply failed(int status, Problem problem) {
        return new Reply(status, List.of(problem), out -> {});
    }

    static Reply ok(Consumer<JsonOut> payload) {
        return new Reply(200, List.of(), payload);
    }

    /** A failure that still carries an empty list, which a careless client would show as "none". */
    static Reply failed(int status, Problem problem, String list) {
        return new Reply(status, List.of(problem), out -> out.strings(list, List.of()));
    }

    void send(Exchange exchange, Dialect dialect, SitePlan plan) throws IOException {
        exchange.json(status, out -> {
            if (dialect.old()) {
                header(out, dialect, plan);
                payload.accept(out);
            } else {
                payload.accept(out);
                header(out, dialect, plan);
                out.strings("warnings", List.of());
            }
        });
    }

    private void header(JsonOut out, Dialect dialect, SitePlan plan) {
        dialect.meta(out, plan);
        out.objects(
                "errors",
                errors,
                error -> out.put(error.codeKey(), error.code()).put("error", error.text()));
    }
}
