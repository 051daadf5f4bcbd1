package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingMetrics;
import java.util.List;
import java.util.stream.Stream;

/** Services that lack instances, cannot keep up with their requests, or fail them. */
final class ServingRules {
    private static final double CACHE_SLACK = 10;
    private static final double CRITICAL_ERROR_PERCENT = 50;

    /** Three in five minutes. One failure of a service that is hardly used would otherwise be all of its requests. */
    private static final double LEAST_ERRORS_PER_SECOND = 0.01;

    private ServingRules() {}

    static Stream<Finding> instances(RuleInput input) {
        return fresh(input).filter(job -> job.health().belowDesired()).map(job -> {
            Long desired = job.desired();
            Long available = job.available();
            return about(AlertRule.SERVING_DEGRADED, job)
                    .severity(job.health() == ServingHealth.NOT_READY ? Severity.CRITICAL : Severity.WARNING)
                    .headline(
                            desired == null || desired == 0 || available == null
                                    ? Message.of("alerts.notServing", name(job))
                                    : Message.of("alerts.serving", name(job), available, desired))
                    .detail(RuleInput.line(job, Stream.ofNullable(job.reason())))
                    .since(job.belowDesiredSince())
                    .build();
        });
    }

    /** A server that reports no cache is judged by its waiting requests alone. */
    static Stream<Finding> saturation(RuleInput input) {
        return fresh(input).flatMap(job -> {
            Double waiting = job.metrics().waitingRequests();
            Double cache = job.metrics().cachePercent();
            if (waiting == null
                    || waiting <= 0
                    || (cache != null
                            && cache < input.threshold(AlertRule.SERVING_SATURATED, job.key(), -CACHE_SLACK))) {
                return Stream.empty();
            }
            Message place = RuleInput.line(job, Stream.ofNullable(job.namespace()));
            return Stream.of(aboutRequests(AlertRule.SERVING_SATURATED, job)
                    .headline(Message.of("alerts.saturated", Math.round(waiting), name(job)))
                    .detail(cache == null ? place : Message.of("alerts.cacheInUse", place, Math.round(cache)))
                    .build());
        });
    }

    static Stream<Finding> errors(RuleInput input) {
        return fresh(input).flatMap(job -> {
            Double percent = job.metrics().errorPercent();
            Double rate = job.metrics().errorsPerSecond();
            if (percent == null || rate == null) {
                return Stream.empty();
            }
            double ease = input.raised().contains(RuleInput.id(AlertRule.SERVING_ERRORS, job.key())) ? 0.5 : 1;
            if (percent < ease * input.rules().of(AlertRule.SERVING_ERRORS).threshold()
                    || rate < ease * LEAST_ERRORS_PER_SECOND) {
                return Stream.empty();
            }
            return Stream.of(aboutRequests(AlertRule.SERVING_ERRORS, job)
                    .severity(percent >= CRITICAL_ERROR_PERCENT ? Severity.CRITICAL : Severity.WARNING)
                    .headline(Message.of("alerts.failingRequests", name(job), Math.rint(10 * percent) / 10))
                    .detail(RuleInput.line(job, Stream.ofNullable(job.namespace())))
                    .build());
        });
    }

    /** Whether the job's figures could have shown this rule's trouble. A job that was stopped has none. */
    static boolean judged(AlertRule rule, ServingJob job) {
        ServingMetrics metrics = job.metrics();
        return job.health() == ServingHealth.STOPPED
                || (rule == AlertRule.SERVING_SATURATED ? metrics.waitingRequests() : metrics.errorsPerSecond())
                        != null;
    }

    private static Stream<ServingJob> fresh(RuleInput input) {
        return input.fleet().serving().stream().filter(job -> !input.freshness().isStale(job));
    }

    private static FindingBuilder aboutRequests(AlertRule rule, ServingJob job) {
        return about(rule, job)
                .sources(Stream.concat(
                                Stream.of(job.origins().get(0).source()),
                                Stream.ofNullable(job.metrics().source()))
                        .toList());
    }

    private static FindingBuilder about(AlertRule rule, ServingJob job) {
        return RuleInput.about(rule, job.key(), List.of(job))
                .subject(name(job))
                .tenants(Stream.ofNullable(job.tenant()).toList())
                .link(Link.toRow(RowKind.SERVING, job.key()));
    }

    private static String name(ServingJob job) {
        return job.name() + (job.version() == null ? "" : " " + job.version());
    }
}
