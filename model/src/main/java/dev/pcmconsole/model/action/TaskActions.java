package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be done to a task that exists. Each is aimed at one row, so a write to one task of an array leaves the others alone. */
public final class TaskActions {
    private TaskActions() {}

    public record Cancel() implements Action {
        @Override
        public String id() {
            return "task.cancel";
        }

        @Override
        public Message title() {
            return Message.of("action.task.cancel");
        }
    }

    public record Hold() implements Action {
        @Override
        public String id() {
            return "task.hold";
        }

        @Override
        public Message title() {
            return Message.of("action.task.hold");
        }
    }

    public record Release() implements Action {
        @Override
        public String id() {
            return "task.release";
        }

        @Override
        public Message title() {
            return Message.of("action.task.release");
        }
    }

    public record Delete() implements Action {
        @Override
        public String id() {
            return "task.delete";
        }

        @Override
        public Message title() {
            return Message.of("action.task.delete");
        }
    }

    /** Ends the job's run, or takes a finished job, and lets it wait to run again from the start. */
    public record Requeue() implements Action {
        @Override
        public String id() {
            return "task.requeue";
        }

        @Override
        public Message title() {
            return Message.of("action.task.requeue");
        }
    }

    /** Changes what is not null. */
    public record Change(
            @Nullable Duration timeLimit,
            @Nullable String queue,
            @Nullable String qos) implements Action {
        /** Slurm counts a time limit in whole minutes. */
        public @Nullable Long minutes() {
            return timeLimit == null ? null : (timeLimit.toSeconds() + 59) / 60;
        }

        @Override
        public String id() {
            return "task.change";
        }

        @Override
        public Message title() {
            return Message.of("action.task.change");
        }

        @Override
        public List<Fact> details() {
            return Stream.of(
                            Stream.ofNullable(timeLimit)
                                    .map(limit -> new Fact("timeLimitSeconds", "" + limit.toSeconds())),
                            Stream.ofNullable(queue).map(name -> new Fact("queue", name)),
                            Stream.ofNullable(qos).map(name -> new Fact("qos", name)))
                    .flatMap(facts -> facts)
                    .toList();
        }
    }

    /** Sends a signal, which is named without its SIG, such as {@code USR1}. */
    public record Signal(String name, Recipients recipients) implements Action {
        /** Which processes of a batch job get a signal. */
        public enum Recipients {
            ALL,
            SCRIPT,
            STEPS
        }

        @Override
        public String id() {
            return "task.signal";
        }

        @Override
        public Message title() {
            return Message.of("action.task.signal");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("signal", "SIG" + name), new Fact("recipients", Names.of(recipients)));
        }
    }
}
