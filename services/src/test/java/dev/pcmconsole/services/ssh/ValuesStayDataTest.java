package dev.pcmconsole.services.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import okio.ByteString;

/** Through a real bash, every word and every byte of input arrives as it was given. */
class ValuesStayDataTest {
    private final Shells shells = new Shells(null, false, Map.of(), Clock.systemUTC(), Duration.ofSeconds(30));

    @AfterProperty
    void close() {
        shells.close();
    }

    @Provide
    static Arbitrary<List<String>> values() {
        Arbitrary<String> syntax = Arbitraries.of(
                "'",
                "\"",
                "\\",
                "'\\''",
                "$",
                "$HOME",
                "${x:-y}",
                "$(echo ran)",
                "`echo ran`",
                "$((1+1))",
                ";",
                "&",
                "|",
                "(",
                ")",
                "{",
                "}",
                "<",
                ">&2",
                "#",
                "!",
                "!!",
                "*",
                "?",
                "~",
                "~.",
                "\n",
                "\r",
                "\t",
                " ",
                "-",
                "--",
                "%s",
                "%",
                "\u0001",
                "\u007f",
                "\u0004",
                "\u001a",
                "训练",
                "😀",
                "; }\n",
                "a=b");
        Arbitrary<String> any =
                Arbitraries.strings().withCharRange('\u0001', '\ud7ff').ofMaxLength(4);
        return Arbitraries.oneOf(syntax, syntax, any)
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces))
                .list()
                .ofMinSize(10)
                .ofMaxSize(30);
    }

    @Property(tries = 40, seed = "14")
    void wordsAndInputArriveUnchanged(@ForAll("values") List<String> values, @ForAll byte[] input) throws IOException {
        Assume.that(!OpenSsh.WINDOWS);
        arriveUnchanged(shells.local(), values, input);
    }

    static void arriveUnchanged(Shell shell, List<String> values, byte[] input) throws IOException {
        String expected = values.stream().map(value -> value + "\0").collect(Collectors.joining());

        Result direct = shell.run(Command.of(
                Stream.concat(Stream.of("printf", "%s\\0"), values.stream()).toList()));
        Result scripted = shell.run(
                Command.script("test", "printf '%s\\0' \"$@\"; cat", values).withInput(ByteString.of(input)));

        assertThat(direct).isEqualTo(new Result(0, ByteString.encodeUtf8(expected), ""));
        assertThat(scripted.output().hex())
                .isEqualTo(ByteString.encodeUtf8(expected).hex()
                        + ByteString.of(input).hex());
    }
}
