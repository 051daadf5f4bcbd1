package dev.pcmconsole.app.view.quotas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's way from a waiting job to the limit behind it, and to the next maintenance, on the demo. */
class QuotaViewsTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-02T08:00:00Z"), ZoneOffset.UTC);
    private static final String PANE = ".detail-pane";

    @Test
    void aWaitLeadsToItsLimitAndMaintenanceIsAnnounced(@TempDir Path folder) throws Exception {
        try (TestConsole console = TestConsole.onDemo(
                folder, CLOCK, DemoOptions.DEFAULT, DemoConnections.ALL, QuotaViewsTest::onlyTheCampus)) {
            console.resize(1280, 720);
            Fleet fleet = console.fleet();
            assertThat(console.text()).contains("Maintenance at ridgeway-campus in 2 d 23 h");
            console.picture("overview-maintenance");

            QuotaLimit full =
                    first(fleet.quotas(), row -> row.name().equals("life-sciences") && row.waitingTasks() > 0);
            Task job = first(
                    fleet.tasks(),
                    task -> task.blockedBy() != null
                            && full.key().equals(task.blockedBy().quota()));
            console.open(RowKind.TASKS, job);
            assertThat(console.text(PANE)).contains("life-sciences holds", "of its 16 GPUs", "What fills the limit");
            console.picture("wait");
            console.click("life-sciences · GPUs");
            assertThat(console.text(PANE)).contains("GrpTRES", job.label());
            console.picture("quotas");
            console.click("Show all "
                    + fleet.tasks().stream().filter(task -> fills(full, task)).count());
            assertThat(console.rows(Task.class).stream()
                            .mapToDouble(Task::gpusInUse)
                            .sum())
                    .isEqualTo(full.used());

            console.open(
                    RowKind.TENANTS, first(fleet.tenants(), row -> row.name().equals(job.tenant())));
            assertThat(console.text(PANE))
                    .contains("Holds", "Really uses", "Waits", "Fair share", "life-sciences · GPUs");
            console.picture("tenant");

            Reservation upgrade = first(fleet.reservations(), Reservation::maintenance);
            console.open(
                    RowKind.NODES, first(fleet.nodes(), node -> upgrade.hosts().contains(node.name())));
            console.click(upgrade.name());
            assertThat(console.rows(Reservation.class)).hasSize(2).contains(upgrade);
            assertThat(console.text()).contains("The coming days");
            console.picture("reservations");
        }
    }

    private static String onlyTheCampus(String config) {
        return config.replaceAll("(?m)^  - name: (?!ridgeway-campus$).*\\R(    .*\\R)*", "");
    }

    private static boolean fills(QuotaLimit limit, Task task) {
        return task.holdsResources() && limit.counts(task) && task.gpusInUse() > 0;
    }

    private static <R> R first(List<R> rows, Predicate<R> wanted) {
        return rows.stream().filter(wanted).findFirst().orElseThrow();
    }
}
