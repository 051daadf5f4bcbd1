package dev.pcmconsole.services.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.List;
import java.util.stream.Stream;

/** The kubectl commands that open a shell in a row's pods. */
final class PodShells {
    private static final int MOST_PODS = 64;

    /** Many images have no bash, and nearly all have sh. */
    private static final String SHELL = "command -v bash >/dev/null && exec bash || exec sh";

    private PodShells() {}

    /** {@code cluster} is the options that aim kubectl at the connection's own cluster. */
    static List<TerminalCommand> of(List<String> cluster, List<PodRecord> pods) {
        return pods.stream()
                .filter(pod -> pod.phase().equals("Running"))
                .limit(MOST_PODS)
                .map(pod -> new TerminalCommand(
                        Message.of("kubeaction.shell", pod.name(), requireNonNullElse(pod.node(), "")),
                        Stream.of(
                                        List.of("kubectl"),
                                        cluster,
                                        List.of("--namespace=" + pod.namespace(), "exec", "-it", pod.name()),
                                        List.of("--", "sh", "-c", SHELL))
                                .flatMap(List::stream)
                                .toList()))
                .toList();
    }
}
