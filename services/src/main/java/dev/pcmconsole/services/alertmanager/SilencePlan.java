package dev.pcmconsole.services.alertmanager;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What would make the silences of the history and their copies on the Alertmanager agree. It follows from the two lists
 * alone, so any console that takes the lead comes to the same plan, and a write whose answer was lost is not repeated.
 *
 * @param toCopy the ids of the alerts whose silence has no copy yet
 * @param toExpire the copies of silences that were taken back or replaced in a console
 * @param toDrop the ids of the alerts whose copy was ended or changed on the Alertmanager, which then decides alone
 */
record SilencePlan(List<String> toCopy, List<ListedSilence> toExpire, List<String> toDrop) {

    /** {@code own} has the end of each silence in the history that has not run out, by its alert's id. */
    static SilencePlan of(Map<String, Instant> own, Collection<ListedSilence> listed) {
        SilencePlan plan = new SilencePlan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Map<String, List<ListedSilence>> copies = new HashMap<>();
        for (ListedSilence silence : listed) {
            String alertId = silence.relayedFor().orElse("");
            if (own.containsKey(alertId) && silence.relayedUntil().equals(Optional.of(own.get(alertId)))) {
                copies.computeIfAbsent(alertId, unseen -> new ArrayList<>()).add(silence);
            } else if (silence.inForce() && silence.untouchedCopy()) {
                plan.toExpire.add(silence);
            }
        }
        for (String alertId : new TreeSet<>(own.keySet())) {
            List<ListedSilence> found = copies.get(alertId);
            if (found == null) {
                plan.toCopy.add(alertId);
            } else if (!found.stream().allMatch(ListedSilence::untouchedCopy)) {
                plan.toDrop.add(alertId);
            }
        }
        return plan;
    }
}
