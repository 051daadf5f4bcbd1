package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be done to a serving job on Kubernetes. */
public final class ServingActions {
    private ServingActions() {}

    /** For KServe, the count is the least number of replicas. */
    public record Scale(int replicas) implements Action {
        @Override
        public String id() {
            return "serving.scale";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.scaleTo", replicas);
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("replicas", String.valueOf(replicas)));
        }
    }

    public record Restart() implements Action {
        @Override
        public String id() {
            return "serving.restart";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.restart");
        }
    }

    public record ChangeImage(String container, String image) implements Action {
        public static boolean isImage(String text) {
            return text.matches("[A-Za-z0-9][\\w.:/@+-]*");
        }

        @Override
        public String id() {
            return "serving.changeImage";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.changeImage");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("container", container), new Fact("image", image));
        }
    }

    /** Sets Istio's weights for the versions of the target's name. */
    public record Split(List<Share> shares) implements Action {
        /** Why these weights cannot be a split. */
        public Optional<Message> mistake() {
            if (shares.stream().anyMatch(share -> share.percent() < 0 || share.percent() > 100)) {
                return Optional.of(Message.of("serving.split.range"));
            }
            if (shares.stream().map(Share::version).distinct().count() < shares.size()) {
                return Optional.of(Message.of("serving.split.twice"));
            }
            int sum = shares.stream().mapToInt(Share::percent).sum();
            return sum == 100 ? Optional.empty() : Optional.of(Message.of("serving.split.sum", sum));
        }

        @Override
        public String id() {
            return "serving.split";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.split");
        }

        @Override
        public List<Fact> details() {
            return shares.stream()
                    .map(share -> new Fact(share.version(), share.percent() + " %"))
                    .toList();
        }
    }

    /** Gives KServe's latest revision this percent of the requests. */
    public record Canary(int percent) implements Action {
        @Override
        public String id() {
            return "serving.canary";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.canary");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("canaryTrafficPercent", String.valueOf(percent)));
        }
    }

    /**
     * Deletes exactly the objects that were shown.
     *
     * @param objects the root first, and arena's ConfigMap last
     * @param remarks what stays, and why
     */
    public record Delete(List<Doomed> objects, List<Message> remarks) implements Action {
        /** {@code ref} is opaque to all but the source. */
        public record Doomed(String label, String ref) {}

        @Override
        public String id() {
            return "serving.delete";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.delete");
        }

        @Override
        public List<Fact> details() {
            return List.of(
                    new Fact("objects", objects.stream().map(Doomed::label).collect(Collectors.joining("\n"))));
        }
    }
}
