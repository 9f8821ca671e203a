package dev.timerlab.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @ParameterizedTest
    @ValueSource(strings = {"list", "--help", "replay --help"})
    void failsIfItsOutputCannotBeWritten(String arguments) {
        StringWriter err = new StringWriter();
        PrintWriter out = new PrintWriter(new StringWriter());
        assertThat(Main.run(Main.commandLine().setOut(out), arguments.split(" ")))
                .isZero();
        out.close();
        assertThat(Main.run(Main.commandLine().setOut(out).setErr(new PrintWriter(err)), arguments.split(" ")))
                .isEqualTo(2);
        assertThat(err.toString()).contains("cannot write to standard output");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void failsIfStandardOutputIsAFullDevice() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Main.class.getName(), "list")
                .redirectOutput(new File("/dev/full"))
                .start();
        assertThat(new String(child.getErrorStream().readAllBytes(), UTF_8))
                .contains("cannot write to standard output");
        assertThat(child.waitFor()).isEqualTo(2);
    }
}
