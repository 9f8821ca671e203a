package dev.timerlab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
    @TempDir
    Path folder;

    @Test
    void leavesOnlyTheOldFileWhenTheDiskFills() {
        Path file = folder.resolve("index.html");
        WholeFiles.write(file, "old");
        assertThatThrownBy(() -> WholeFiles.write(file, out -> {
                    out.write(new byte[100]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessage("cannot write " + file + ": No space left on device");
        assertThat(folder.toFile().list()).containsExactly("index.html");
        assertThat(WholeFiles.read(file)).isEqualTo("old");
    }

    @Test
    void leavesNothingBehindWhenTheFileCannotBeReplaced() throws IOException {
        Path taken = Files.createDirectory(folder.resolve("index.html"));
        assertThatThrownBy(() -> WholeFiles.write(taken, "new")).isInstanceOf(BadInputException.class);
        assertThat(folder.toFile().list()).containsExactly("index.html");
    }

    @Test
    void keepsTwoWritersOfOneFileApart() {
        Path file = folder.resolve("new/index.html");
        WholeFiles.write(file, out -> {
            out.write('a');
            WholeFiles.write(file, "another writer");
            out.write('b');
        });
        assertThat(WholeFiles.read(file)).isEqualTo("ab");
    }
}
