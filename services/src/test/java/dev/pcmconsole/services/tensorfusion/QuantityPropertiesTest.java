package dev.pcmconsole.services.tensorfusion;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class QuantityPropertiesTest {

    @Property(seed = "61", tries = 200)
    void aSuffixScalesExactly(@ForAll @IntRange int number) {
        assertThat(JsonValues.quantity(new TextNode(number + "m"))).isEqualTo(number / 1000.0);
        assertThat(JsonValues.quantity(new TextNode(number + "k"))).isEqualTo(number * 1000.0);
        assertThat(JsonValues.quantity(new TextNode(number + "Gi"))).isEqualTo(number * 0x1p30);
    }

    @Property(seed = "62", tries = 1000)
    void anyTextIsFiniteOrUnknown(
            @ForAll @Chars({'0', '9', '.', 'e', 'E', '-', 'm', 'G', 'i'}) @StringLength(max = 6) String text) {
        assertThat(JsonValues.quantity(new TextNode(text)))
                .matches(amount -> amount == null || Double.isFinite(amount));
    }
}
