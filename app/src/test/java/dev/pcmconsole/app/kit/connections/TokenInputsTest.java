package dev.pcmconsole.app.kit.connections;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenInputsTest {
    @ParameterizedTest
    @CsvSource({
        "PCM_TOKEN,true,false",
        "q8Zr/Lm2+x9T0w==,true,true",
        "a1B2c3D4e5F6g7H8i9,false,true",
        "/run/a1B2c3D4e5F6g7H8i9/jwt,false,false"
    })
    void aTokenIsToldFromTheNameOfItsVariableOrFile(String typed, boolean variable, boolean token) {
        assertThat(TokenInputs.isPastedToken(typed, variable)).isEqualTo(token);
    }
}
