package dev.pcmconsole.services.slurm.rest;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the cancel that deadlocks slurmctld. Since 24.11, a controller without slurmdbd hangs until it is restarted
 * when slurmrestd passes on an ordinary account's cancel of another user's job. Whatever is unknown counts as unsafe.
 *
 * @param accounts whom Slurm may take the caller for; empty if that is unknown
 * @param accounting whether slurmrestd said that the cluster uses slurmdbd
 * @param slurmUser the cluster's SlurmUser, which no route tells, if the connection names it
 */
record CancelGuard(
        int version,
        List<String> accounts,
        boolean accounting,
        @Nullable String slurmUser) {
    /** Earlier versions cancel as scancel does, which is safe. A slurmrestd may be older than its controller. */
    private static final int FIRST_AT_RISK = 40;

    /** Why a job of this owner must not be cancelled. */
    Optional<Message> refusal(@Nullable String owner) {
        if (version < FIRST_AT_RISK || accounting) {
            return Optional.empty();
        }
        if (accounts.isEmpty()) {
            return Optional.of(Message.of("slurmwrite.deadlock.unknownAccount"));
        }
        return accounts.stream()
                .filter(account -> !account.equals("root") && !account.equals(slurmUser) && !account.equals(owner))
                .findFirst()
                .map(account -> Message.of("slurmwrite.deadlock", account, requireNonNullElse(owner, "?")));
    }
}
