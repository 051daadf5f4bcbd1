package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Silences an alert by all its labels, on one instance: a second would make a second silence. */
record CreateSilence(Instances instances, Function<String, Optional<Map<String, String>>> listedLabels)
        implements Capability<SilenceActions.Create> {

    /** How far the server's time of a write may lie before the console's. */
    private static final Duration SLACK = Duration.ofSeconds(5);

    @Override
    public Class<SilenceActions.Create> type() {
        return SilenceActions.Create.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return target.row() instanceof ForeignAlert alert && !alert.labels().isEmpty()
                ? Optional.empty()
                : Optional.of(Message.of("alertmanager.noLabels"));
    }

    @Override
    public Result send(SilenceActions.Create action, Target target) throws SourceException {
        Map<String, String> labels = labelsOf(target);
        // Reading finds an instance that answers, and its clock, before anything is written.
        Instance instance = instances.silences(any -> false).answers().first();
        instance.silence(labels, instance.now().plus(action.length()), action.user(), action.comment(), Http::write);
        return Result.done(Message.of("alertmanager.silenced", instance.address));
    }

    @Override
    public Optional<Result> check(SilenceActions.Create action, Target target, Instant sent) throws SourceException {
        Map<String, String> labels = labelsOf(target);
        Instances.Answers<List<ListedSilence>> answers = instances
                .silences(silence -> silence.equalTo().equals(labels)
                        && silence.by().equals(action.user())
                        && silence.comment().equals(action.comment()))
                .answers();
        return answers.given().entrySet().stream()
                .filter(answer -> answer.getValue().stream()
                        .anyMatch(silence -> silence.inForce()
                                && silence.updated()
                                        .isAfter(answer.getKey().there(sent).minus(SLACK))))
                .findFirst()
                .map(answer -> Result.done(Message.of("alertmanager.silenced", answer.getKey().address)))
                .or(() -> answers.failures().isEmpty()
                        ? Optional.of(Result.of(Outcome.FAILED, Message.of("alertmanager.notSilenced")))
                        : Optional.empty());
    }

    private Map<String, String> labelsOf(Target target) throws SourceException {
        ForeignAlert alert = target.as(ForeignAlert.class);
        return listedLabels
                .apply(target.origin().ref())
                .or(() ->
                        Optional.of(alert.labels()).filter(any -> !alert.label().contains(Masking.MASK)))
                .orElseThrow(() -> SourceException.error(Message.of("alertmanager.gone")));
    }
}
