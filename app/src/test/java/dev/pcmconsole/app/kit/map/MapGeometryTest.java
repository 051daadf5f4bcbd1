package dev.pcmconsole.app.kit.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MapGeometryTest {
    @ParameterizedTest
    @CsvSource({
        "1,1,1200,550,8,true",
        "8,80,1200,550,8,true",
        "200,100,1200,550,8,false",
        "200,100,1880,900,3,true",
        "3,17,30,20,8,false"
    })
    void cellsStayApartLegibleAndWithinTheWidth(
            int sites, int cards, int width, int height, int smallest, boolean fits) {
        MapGeometry geometry =
                MapGeometry.fit(content(sites, cards), new MapGeometry.Room(width, height, 19, smallest));
        assertThat(geometry.pitch).isBetween(smallest, 44);
        assertThat(geometry.height <= height).isEqualTo(fits);
        BitSet covered = new BitSet();
        for (int i = 0; i < geometry.xs.length; i++) {
            for (int y = 0; y < geometry.size(); y++) {
                int start = (geometry.ys[i] + y) * width + geometry.xs[i];
                covered.set(start, start + geometry.size());
            }
        }
        assertThat(covered.cardinality()).isEqualTo(sites * cards * geometry.size() * geometry.size());
        assertThat(Arrays.stream(geometry.xs).max().orElseThrow() + geometry.size())
                .isLessThanOrEqualTo(width);
    }

    @Test
    void theArrowsCrossNodesAndParticipantsAndStopAtTheEdge() {
        MapGeometry geometry = MapGeometry.fit(content(2, 16), new MapGeometry.Room(1200, 550, 19, 8));
        assertThat(List.of(
                        geometry.next(3, 1, 0),
                        geometry.next(0, 0, 1),
                        geometry.next(4, 0, 1),
                        geometry.next(0, -1, 0)))
                .containsExactly(8, 4, 16, 0);
    }

    @Test
    void everyLookHasItsOwnShapeEvenInTheSmallestCell() {
        assertThat(Arrays.stream(CellShape.values())
                        .map(look -> IntStream.range(0, 49)
                                .mapToObj(i -> look.ink(i % 7 - 3, Math.floorDiv(i, 7) - 3, 7))
                                .toList()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"1130,560,5", "650,300,2"})
    void twentyThousandCardsCanBePackedIntoSight(int width, int height, int pitch) {
        MapGeometry geometry = MapGeometry.packed(content(200, 100), new MapGeometry.Room(width, height, 19, 8));

        assertThat(geometry.pitch).isEqualTo(pitch);
        assertThat(geometry.height).isLessThanOrEqualTo(height);
        assertThat(IntStream.range(0, 20_000)
                        .map(i -> geometry.ys[i] * width + geometry.xs[i])
                        .distinct()
                        .count())
                .isEqualTo(20_000);
    }

    @ParameterizedTest
    @CsvSource({"1,16,2", "6,80,1", "40,100,0"})
    void nodesAreNamedOnlyWhereThereIsRoomAndNoNameCoversACell(int sites, int cards, int lines) {
        MapContent content = content(sites, cards);
        MapGeometry geometry = MapGeometry.fit(content, new MapGeometry.Room(1200, 550, 19, 8));

        assertThat(geometry.captionLines).isEqualTo(lines);
        assertThat(geometry.captions)
                .hasSize(lines == 0 ? 0 : content.blocks.size())
                .noneMatch(name -> IntStream.range(0, geometry.xs.length)
                        .anyMatch(i ->
                                name.intersects(geometry.xs[i], geometry.ys[i], geometry.size(), geometry.size())));
    }

    @ParameterizedTest
    @EnumSource(GpuMetric.class)
    void aHotCardIsMarkedInEveryColouring(GpuMetric colouring) {
        Fleet fleet = FleetBuilder.builder(Fleet.empty(Instant.EPOCH))
                .gpus(List.of(GpuBuilder.builder()
                        .key("hot")
                        .utilizationPercent(90.0)
                        .temperatureC(Gpu.HOT_CELSIUS)
                        .build()))
                .build();

        assertThat(CardMap.of(fleet, null, colouring, new Texts(Locale.ENGLISH, Clock.systemUTC()))
                        .cells())
                .extracting(MapContent.Cell::look)
                .containsExactly(CellStyle.ALARM);
    }

    @Test
    void everyStateOfANodeHasItsOwnShapeAndWord() {
        List<Node> nodes = Arrays.stream(NodeState.values())
                .map(state -> Node.named(ParticipantRef.direct("site"), state.name())
                        .state(state)
                        .build())
                .toList();
        MapContent content =
                NodeMap.of(Fleet.empty(Instant.EPOCH), nodes, new Texts(Locale.ENGLISH, Clock.systemUTC()));

        assertThat(content.cells())
                .hasSameSizeAs(nodes)
                .extracting(cell -> cell.look().shape)
                .doesNotHaveDuplicates();
        assertThat(content.legend.values())
                .hasSameSizeAs(nodes)
                .doesNotHaveDuplicates()
                .contains("Down 1");
    }

    private static MapContent content(int sites, int cards) {
        List<Participant> places = IntStream.range(0, sites)
                .mapToObj(i -> Participant.named(ParticipantRef.direct("site" + i), "s" + i)
                        .build())
                .toList();
        List<Gpu> all = places.stream()
                .flatMap(place -> IntStream.range(0, cards)
                        .mapToObj(i -> GpuBuilder.builder()
                                .key(place.key() + "/" + i)
                                .participant(place.ref())
                                .node("n" + i / 8)
                                .index(i % 8)
                                .build()))
                .toList();
        Fleet fleet = FleetBuilder.builder(Fleet.empty(Instant.EPOCH))
                .participants(places)
                .gpus(all)
                .build();
        return CardMap.of(fleet, null, GpuMetric.LOAD, new Texts(Locale.ENGLISH, Clock.systemUTC()));
    }
}
