package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be done to a workload on Kubernetes, whether it is a task or a serving job. */
public final class WorkloadActions {
    private WorkloadActions() {}

    /** One pod of a row, with its status as kubectl words it. */
    public record Pod(String name, String status, @Nullable String node) {}

    /** Ends its pods and keeps the workload, so that it can be resumed. */
    public record Suspend() implements Action {
        @Override
        public String id() {
            return "workload.suspend";
        }

        @Override
        public Message title() {
            return Message.of("kubeaction.suspend.title");
        }
    }

    public record Resume() implements Action {
        @Override
        public String id() {
            return "workload.resume";
        }

        @Override
        public Message title() {
            return Message.of("kubeaction.resume.title");
        }
    }

    /**
     * Deletes one pod, which its controller then makes anew.
     *
     * @param ref opaque to all but the source
     * @param remarks what is lost with the pod
     */
    public record RestartPod(String pod, String ref, List<Message> remarks) implements Action {
        @Override
        public String id() {
            return "workload.restartPod";
        }

        @Override
        public Message title() {
            return Message.of("kubeaction.pod.title");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("pod", pod));
        }
    }
}
