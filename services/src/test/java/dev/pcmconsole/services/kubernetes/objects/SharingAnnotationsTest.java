package dev.pcmconsole.services.kubernetes.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.objects.SharingAnnotations.Card;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class SharingAnnotationsTest {
    @Property(seed = "71", tries = 100)
    void bothFormsOfARegisterGiveItsCards(@ForAll @Size(max = 16) List<@IntRange(max = 200_000) Integer> sizes) {
        List<Card> cards = new ArrayList<>();
        StringBuilder older = new StringBuilder();
        ArrayNode newer = Json.MAPPER.createArrayNode();
        for (int size : sizes) {
            Card card = new Card("NPU-" + cards.size(), size, size % 3 > 0);
            cards.add(card);
            older.append("%s,4,%d,100,Some card,0,%s:".formatted(card.id(), size, card.healthy()));
            newer.addObject().put("ID", card.id()).put("devmem", size).put("Health", card.healthy());
        }

        assertThat(SharingAnnotations.cards(annotation("hami.io/node-dcu-register", older)))
                .isEqualTo(cards);
        assertThat(SharingAnnotations.cards(annotation("hami.io/node-register-Ascend910B", newer)))
                .isEqualTo(cards);
    }

    @Property(seed = "72", tries = 1000)
    void anyTextGivesSoundCardsAndPartsOrNone(
            @ForAll @Chars({'[', ']', '{', '}', '"', ',', ':', ';', '-', '7', 'x'}) @StringLength(max = 14)
                    String text) {
        ObjectNode annotations = annotation("hami.io/node-nvidia-register", text)
                .put("hami.io/vgpu-devices-allocated", text)
                .put("scheduler.framework.gpushare.allocation", text);

        assertThat(SharingAnnotations.cards(annotations))
                .allMatch(card -> !card.id().isEmpty() && card.memory() >= 0);
        assertThat(SharingAnnotations.parts(annotations)).allMatch(part -> part.memory() >= 0);
    }

    private static ObjectNode annotation(String name, Object value) {
        return Json.MAPPER.createObjectNode().put(name, value.toString());
    }
}
