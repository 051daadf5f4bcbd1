package dev.pcmconsole.model.alert;

import java.time.Duration;
import java.util.Map;

/**
 * The configured thresholds.
 *
 * @param clearAfter how long the readings must be good before a firing alert is resolved
 */
public record Thresholds(Map<AlertRule, Tuning> changed, Duration clearAfter) {
    public static final Thresholds DEFAULT = new Thresholds(Map.of(), Duration.ofMinutes(1));

    public record Tuning(boolean enabled, double threshold, Duration time) {}

    public Tuning of(AlertRule rule) {
        return changed.getOrDefault(rule, rule.defaults());
    }

    Duration hold(AlertRule rule) {
        return rule.counts() ? Duration.ZERO : of(rule).time();
    }
}
