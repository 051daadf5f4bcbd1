package dev.pcmconsole.services.slurm.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.slurm.rows.LimitMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.rows.ReservationMapper;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PolicyTextTest {
    private static final String[] PIECES = {
        "", "cpu=4", "mem=2G", ",", "=", "-", "9", "1-02:00:00", "inf", "0.5", " ", "|", "训", "99999999999999999999999"
    };

    private final Random random = new Random(16);

    @Test
    void anyLineSpoilsNoOther() {
        Map<RecordKind, Supplier<RecordList<?>>> lists = Map.of(
                RecordKind.ASSOCIATION,
                LimitMapper::associations,
                RecordKind.QOS,
                LimitMapper::qos,
                RecordKind.SHARE,
                LimitMapper::shares);
        for (RecordKind kind : List.of(RecordKind.ASSOCIATION, RecordKind.QOS, RecordKind.SHARE)) {
            int columns = PolicyText.columns(kind).split(",").length;
            for (int i = 0; i < 500; i++) {
                List<String> odd = new ArrayList<>(Collections.nCopies(columns, ""));
                odd.set(0, "odd");
                odd.set(1, "odd");
                odd.set(random.nextInt(columns), text());
                RecordList<?> list = lists.get(kind).get();

                list.take(PolicyText.record(kind, String.join("|", odd)));
                list.take(PolicyText.record(kind, "good|good" + "|".repeat(columns - 2)));

                assertThat(list.rows()).as("%s", odd).hasSize(list.problem().isPresent() ? 1 : 2);
            }
        }
    }

    @Test
    void thePartsOfAPriorityAddUpAndOtherLinesAreLeftOut() {
        PriorityParts priority = PolicyText.priority("gpu|4089|0|20|0|4000|49|0|0|10|cpu=10,gres/gpu=20")
                .orElseThrow();

        assertThat(priority.parts().values().stream().mapToLong(Long::longValue).sum())
                .isEqualTo(priority.total());
        for (int i = 0; i < 500; i++) {
            assertThat(PolicyText.priority("gpu|x" + text() + "|0".repeat(9))).isEmpty();
        }
    }

    @Test
    void aReservationsNameMayHoldSpaces() throws Exception {
        RecordList<Reservation> list = ReservationMapper.list("site");

        ShownRecords.read(
                new BufferedReader(new StringReader(
                        "ReservationName=power cut StartTime=60 EndTime=120\n   Nodes=n[1-2] Flags=MAINT\n")),
                list,
                ReplyLimits.STANDARD.count("scontrol"));

        assertThat(list.rows())
                .extracting(Reservation::name, Reservation::hosts, Reservation::maintenance)
                .containsExactly(tuple("power cut", List.of("n1", "n2"), true));
    }

    private String text() {
        return random.ints(random.nextInt(4), 0, PIECES.length)
                .mapToObj(i -> PIECES[i])
                .collect(Collectors.joining());
    }
}
