package dev.timerlab.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    @Test
    void aFolderMayHaveAnyNameAndADuration() {
        assertThat(Options.parse("out=/a,b=c"))
                .isEqualTo(new Options(Path.of("/a,b=c").toAbsolutePath(), Long.MAX_VALUE, false));
        assertThat(Options.parse("out=a,duration=30s").nanos()).isEqualTo(30_000_000_000L);
        assertThat(Options.parse("out=a,duration=9999999999999s").nanos()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void theToolGivesItsFolderAsAUri() {
        Path folder = Path.of("a b").toAbsolutePath();
        assertThat(Options.parse("out=" + folder.toUri() + ",duration=5ms,quiet"))
                .isEqualTo(new Options(folder, 5_000_000, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "out=", "traces", "out=a,duration=soon", "duration=1s,out=a"})
    void anythingElseIsExplained(String text) {
        assertThatThrownBy(() -> Options.parse(text)).hasMessageContaining("must be out=DIR");
    }
}
