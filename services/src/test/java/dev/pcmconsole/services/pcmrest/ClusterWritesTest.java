package dev.pcmconsole.services.pcmrest;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.InferenceActions;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.ai.UploadCode;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterWritesTest extends RestFixture {
    private static final Action RENAME = new ClusterActions.Edit(Map.of(ClusterField.NICKNAME, "Merlin"));

    @Test
    void anEditSendsTheWholeRecordBackWithItsIdAsAString() throws Exception {
        Participant before = named(
                start(DemoOptions.DEFAULT.with(DemoSwitch.REST_IDS_AS_NUMBERS)).participants(), AI);
        assertThat(capability(RENAME).warning(at(before))).isEmpty();

        send(RENAME, at(before));
        JsonNode body = lastBody();
        List<Participant> after = source.read().participants();

        assertThat(body.path("id").textValue()).isEqualTo(before.id());
        assertThat(Stream.of("password", "token", "ak", "sk"))
                .allMatch(secret -> body.path(secret).asText().startsWith(DemoFederation.PLANTED_SECRET));
        assertThat(body.path("ownerId").asText())
                .as("a field that the console does not know")
                .isNotEmpty();
        assertThat(after).hasSize(3);
        assertThat(named(after, "Merlin").cluster().fields())
                .hasSameSizeAs(before.cluster().fields());
    }

    @Test
    void aRecordWithoutItsTokenIsWarnedOfAndNotSentUnwarned() throws Exception {
        Participant hidden = named(
                start(DemoOptions.DEFAULT.with(DemoSwitch.REST_HIDE_SECRETS)).participants(), AI);
        Participant seenWithToken = ParticipantBuilder.builder(hidden)
                .cluster(ClusterBuilder.builder(hidden.cluster()).hasToken(true).build())
                .build();

        assertThat(capability(RENAME).warning(at(hidden))).contains(Message.of("rest.cluster.noToken"));
        assertFails(SourceState.ERROR, "rest.cluster.tokenVanished", () -> send(RENAME, at(seenWithToken)));
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void everyUnansweredWriteIsSentOnceAndSettledByReading() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        Participant kestrel = named(report.participants(), AI);
        ServingJob stopped = report.serving().stream()
                .filter(job -> job.health() == ServingHealth.STOPPED)
                .findFirst()
                .orElseThrow();
        CodeAddress address = address(kestrel);
        Action add = new ClusterActions.Add(
                kestrel.cluster().adapter(), Map.of(ClusterField.NAME, "octopus", ClusterField.TOKEN, "typed-token-1"));

        unanswered(add, atConnection());
        unanswered(new UploadCode(address, "print(1)\n", source.code(address)), at(kestrel));
        unanswered(new InferenceActions.Start(), at(stopped));
        unanswered(new InferenceActions.Stop(), at(stopped));
        unanswered(RENAME, at(kestrel));
        unanswered(new ClusterActions.Remove(), at(kestrel));

        assertThat(demo.writes()).hasSize(6);
        assertThat(source.read().participants())
                .extracting(Participant::name)
                .containsExactlyInAnyOrder(HPC, OTHER_AI, "octopus");
        assertThat(add + " " + add.details()).contains("token").doesNotContain("typed-token-1");
    }

    @Test
    void aWriteThatLeftNoTraceHasFailed() throws Exception {
        Participant kestrel = named(start(DemoOptions.DEFAULT).participants(), AI);
        Action upload = new UploadCode(address(kestrel), "print(1)\n", source.code(address(kestrel)));
        Instant sent = sources.clock.instant().minusSeconds(60);

        for (Action action : List.of(RENAME, new ClusterActions.Remove(), upload)) {
            assertThat(capability(action)
                            .check(action, at(kestrel), sent)
                            .orElseThrow()
                            .outcome())
                    .isEqualTo(Outcome.FAILED);
        }
    }

    @Test
    void anUploadNeverReplacesCodeThatTheOperatorHasNotSeen() throws Exception {
        Participant kestrel = named(
                start(DemoOptions.DEFAULT.with(DemoSwitch.REST_CODE_UNDER_ALGORITHMS))
                        .participants(),
                AI);
        CodeAddress address = address(kestrel);
        String seen = source.code(address);
        send(new UploadCode(address, "# a colleague's\n", seen), at(kestrel));

        assertFails(
                SourceState.ERROR,
                "rest.code.changed",
                () -> send(new UploadCode(address, "# mine\n", seen), at(kestrel)));
        assertThat(seen).contains("普通话语料");
        assertThat(source.code(address)).isEqualTo("# a colleague's\n");
    }

    private CodeAddress address(Participant row) throws SourceException {
        String adapter = row.cluster().adapter().id();
        Training training = new Training(
                "computeCard", "pytorch", source.choices(adapter).datasets().get(4));
        return new CodeAddress(
                adapter,
                row.id(),
                "GPU",
                training,
                source.algorithms(adapter, training).get(0));
    }

    private void unanswered(Action action, Target target) throws SourceException {
        Instant sent = sources.clock.instant();
        demo.dropAfterNextWrite();
        assertThatThrownBy(() -> send(action, target)).isInstanceOf(UnknownOutcome.class);
        sources.clock.advance(Duration.ofSeconds(10));
        assertThat(capability(action).check(action, target, sent).map(Result::outcome))
                .as(action.id())
                .contains(Outcome.DONE);
    }
}
