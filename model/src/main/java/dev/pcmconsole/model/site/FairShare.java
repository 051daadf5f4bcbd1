package dev.pcmconsole.model.site;

import dev.pcmconsole.model.ParticipantRef;
import org.jspecify.annotations.Nullable;

/**
 * How a scheduler weighs an account, or a user in it, against the others.
 *
 * @param user null for the account itself
 * @param share the part that is its due, from 0 to 1. Slurm's default takes it among the account's siblings
 * @param usage the part that it has had lately, on the same scale
 * @param factor from 0 to 1; the higher, the sooner a user's jobs start
 */
public record FairShare(
        ParticipantRef participant,
        String account,
        @Nullable String user,
        @Nullable Double share,
        @Nullable Double usage,
        @Nullable Double factor) {}
