package dev.pcmconsole.model.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static long fingerprint(Consumer<Sketch.Feed> work) {
        return Comparison.fingerprint(site("east", NodeState.MIXED, work));
    }

    private static Fleet site(String connection, NodeState node, Consumer<Sketch.Feed> work) {
        Sketch sketch = new Sketch();
        Sketch.Feed feed = sketch.scheduler(connection, null);
        feed.node(feed.own(), "n1").state(node);
        work.accept(feed);
        return sketch.fleet();
    }

    private static List<String> lines(Comparison comparison) {
        return comparison.differences().stream()
                .map(row -> row.change() + " " + row.name())
                .toList();
    }

    @Test
    void itTellsWhatAppearedEndedMovedAndChanged() {
        Fleet before = site("east", NodeState.MIXED, feed -> {
            feed.task(feed.own(), "1", TaskState.RUNNING).hosts(List.of("n1"));
            feed.task(feed.own(), "2", TaskState.RUNNING).hosts(List.of("n1"));
            feed.task(feed.own(), "3", TaskState.PENDING);
            feed.task(feed.own(), "4", TaskState.RUNNING).hosts(List.of("n2", "n3"));
            feed.task(feed.own(), "5", TaskState.RUNNING);
            feed.task(feed.own(), "6", TaskState.SUCCEEDED);
        });
        Fleet after = site("east", NodeState.DOWN, feed -> {
            feed.task(feed.own(), "1", TaskState.FAILED).hosts(List.of("n1"));
            feed.task(feed.own(), "2", TaskState.RUNNING).hosts(List.of("n2"));
            feed.task(feed.own(), "3", TaskState.RUNNING).hosts(List.of("n2"));
            feed.task(feed.own(), "4", TaskState.RUNNING).hosts(List.of("n3", "n2"));
            feed.task(feed.own(), "7", TaskState.PENDING).key("east/7");
        });
        Event brief = new Event(
                Sketch.NOW,
                RowKind.TASKS,
                "east/8",
                "brief",
                null,
                "lab",
                Severity.INFO,
                "succeeded",
                Message.verbatim("ok"),
                List.of());

        assertThat(lines(Comparison.of(before, after, List.of(brief))))
                .containsExactlyInAnyOrder(
                        "CHANGED n1",
                        "ENDED job-1 (1)",
                        "MOVED job-2 (2)",
                        "CHANGED job-3 (3)",
                        "ENDED job-5 (5)",
                        "APPEARED job-7 (7)",
                        "ENDED brief");
        assertThat(Comparison.fingerprint(before)).isNotEqualTo(Comparison.fingerprint(after));
    }

    @Test
    void reservationsAndFullQuotasAreChangesAndOtherQuotasAreNot() {
        Fleet before = site("east", NodeState.MIXED, feed -> {
            feed.reservation("starts", Sketch.ago(-5));
            feed.reservation("ends", Sketch.ago(60)).end(Sketch.ago(-5));
            feed.quota(QuotaScope.ACCOUNT, "fills", "gpu", 4).used(3.0);
            feed.quota(QuotaScope.ACCOUNT, "frees", "gpu", 4).used(4.0);
        });
        Fleet after = site("east", NodeState.MIXED, feed -> {
            feed.reservation("starts", Sketch.ago(5));
            feed.reservation("ends", Sketch.ago(60)).end(Sketch.ago(5));
            feed.reservation("new", Sketch.ago(-60));
            feed.quota(QuotaScope.ACCOUNT, "fills", "gpu", 4).used(4.0);
            feed.quota(QuotaScope.ACCOUNT, "frees", "gpu", 4).used(1.0);
            feed.quota(QuotaScope.ACCOUNT, "roomy", "gpu", 4).used(1.0);
        });

        assertThat(lines(Comparison.of(before, after, List.of())))
                .containsExactlyInAnyOrder(
                        "CHANGED starts", "ENDED ends", "APPEARED new", "CHANGED fills", "CHANGED frees");
        assertThat(fingerprint(
                        feed -> feed.quota(QuotaScope.ACCOUNT, "lab", "gpu", 4).used(3.0)))
                .isEqualTo(fingerprint(feed -> {}))
                .isNotEqualTo(fingerprint(
                        feed -> feed.quota(QuotaScope.ACCOUNT, "lab", "gpu", 4).used(4.0)))
                .isNotEqualTo(fingerprint(feed -> feed.reservation("new", Sketch.NOW)));
    }

    @Test
    void aRenamedConnectionIsNamedAndItsRowsDoNotPassForEndedAndNew() {
        Consumer<Sketch.Feed> work = feed -> feed.task(feed.own(), "1", TaskState.RUNNING);

        Comparison found =
                Comparison.of(site("east", NodeState.MIXED, work), site("orient", NodeState.MIXED, work), List.of());

        assertThat(found.differences()).isEmpty();
        assertThat(found.unsure()).containsExactly("east", "orient");
    }
}
