package dev.pcmconsole.model.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchOptionsTest {
    @Test
    void readsTheLinesAsSbatchDoes() {
        assertThat(BatchOptions.of("""
                        #!/bin/bash
                        # A comment between them is fine.
                        #SBATCH -J "two words" -N2 --mem 4G --hold   # --time=1
                        ##SBATCH --qos=off
                         #SBATCH --qos=indented

                        #SBATCH --mem=8G --output=a\\ b'#'%j --exclusive -c 4
                        echo first command
                        #SBATCH --time=5
                        """.replace("\n", "\r\n")))
                .containsExactly(
                        entry("job-name", "two words"),
                        entry("nodes", "2"),
                        entry("mem", "8G"),
                        entry("hold", ""),
                        entry("output", "a b#%j"),
                        entry("exclusive", ""),
                        entry("cpus-per-task", "4"));
    }

    @ParameterizedTest
    @CsvSource({"90,90", "1:30,2", "1:30:00,90", "1-2,1560", "1-0:30,1470", "0-0:0:1,1", "1h,", "1:2:3:4,", "'',"})
    void readsSlurmsTimes(String text, Long minutes) {
        assertThat(BatchOptions.minutes(text)).isEqualTo(minutes);
    }

    @ParameterizedTest
    @CsvSource({"8G,8192", "8gb,8192", "500,500", "1K,1", "2T,2097152", "0,0", "1.5G,", "G,"})
    void readsSlurmsSizes(String text, Long mebibytes) {
        assertThat(BatchOptions.mebibytes(text)).isEqualTo(mebibytes);
    }

    @Test
    void anEscapedValueComesBackWholeAndNoLineBreaksTheParser() {
        String[] pieces = {"'", "\"", "\\", "#", " ", "\t", "=", "-", "--", "a", "名", "-J", ":", "9"};
        Random random = new Random(3);
        for (int i = 0; i < 2000; i++) {
            String value = random.ints(random.nextInt(8), 0, pieces.length)
                    .mapToObj(piece -> pieces[piece])
                    .collect(Collectors.joining());
            String script = "#SBATCH --comment=" + value.replaceAll("(?s).", "\\\\$0") + "\n#SBATCH " + value;

            assertThat(BatchOptions.of(script)).as(script).containsEntry("comment", value);
            assertThat(BatchOptions.minutes(value) == null)
                    .isEqualTo(!value.matches("(9+-)?9+(:9+){0,2}") || value.matches("9{6,}-.*"));
        }
    }
}
