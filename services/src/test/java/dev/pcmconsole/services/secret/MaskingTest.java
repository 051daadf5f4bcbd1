package dev.pcmconsole.services.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://ops:hush@example.org/x",
                "https://ops:p@hush@example.org/x",
                "Authorization: Bearer hush.hush.hush",
                "Authorization: Basic hush0hush==",
                "token eyJhbGciOi.eyJhush.hush was refused",
                "{\"password\": \"hush hush\"}",
                "{'api_key': 'hush hush'}",
                "{\\\"token\\\":\\\"hush\\\"}",
                "HF_TOKEN=hush python fit.py",
                "fit --token hush",
                "fit --wandb-api-key hush",
                "https://example.org/?access_key=hush&page=2",
                "ak=hush,sk=hush",
                "export MODE='hush hush'",
                "export A=hush B=\"hush hush\" C=hush; run",
                "sbatch --export=ALL,MODE=hush job.sh"
            })
    void masksWhatLooksSecret(String text) {
        assertThat(Masking.text(text)).doesNotContain("hush").contains(Masking.MASK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://example.org/people/@ops",
                "the token has expired",
                "task=fit mask: 3",
                "basic authentication failed",
                "作业已提交"
            })
    void leavesOrdinaryTextAlone(String text) {
        assertThat(Masking.text(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"token", "://", "eyJ", "--", "export A=1 ", "A=1 ", "\"", " "})
    void copesWithAHugeRepetitiveText(String piece) {
        assertThat(Masking.text("export " + piece.repeat(20_000) + "\nend")).endsWith("end");
    }

    @Test
    void masksAFieldByTheLastPartOfItsName() {
        assertThat(Masking.fact("cluster.sk", "hush").value()).isEqualTo(Masking.MASK);
        assertThat(Masking.fact("cluster.task", "fit").value()).isEqualTo("fit");
    }

    @Test
    void cutsAnExcerptNeitherInsideAWordNorDownToNothing() {
        assertThat(Masking.excerpt("word ".repeat(39) + "opensesame-4711")).endsWith("word…");
        assertThat(Masking.excerpt("错".repeat(500))).isEqualTo("错".repeat(200) + "…");
    }

    @Test
    void redactsKnownSecretsHoweverDeepInAMessage() {
        Redactor redactor = new Redactor();
        redactor.remember("sesame");
        redactor.remember("sesame-and-more");

        assertThat(redactor.message(Message.of("outer", 3, Message.of("inner", "got sesame-and-more, not sesame"))))
                .isEqualTo(Message.of("outer", 3, Message.of("inner", "got ••••, not ••••")));
    }

    @Test
    void aScriptKeepsItsSettingsAndLosesItsSecrets() {
        String settings = "#SBATCH --export=ALL\nexport OMP_NUM_THREADS=8 TOKENIZERS_PARALLELISM=false\n";

        assertThat(new Redactor().script(settings + "export HF_TOKEN='hush 1'\npython t.py --key hush2 --lr 3"))
                .isEqualTo(settings + "export HF_TOKEN=••••\npython t.py --key •••• --lr 3\n");
    }
}
