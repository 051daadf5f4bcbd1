package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Message;

/** Why a queue can never run a job, and which part of the request is to blame. */
public record Objection(Part part, Message message) {
    public enum Part {
        NODES,
        CPUS,
        GPUS,
        MEMORY,
        TIME
    }
}
