package dev.timerlab.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedVariable", "FieldCanBeStatic", "HidingField"})
class FieldReaderTest {
    private static class Library {
        private final int state = 3;
        private final boolean done = true;
        private final long scala$Name$$tick = 7;
    }

    private static final class Subclass extends Library {
        private final int state = 4;
    }

    @Test
    void readsTheLibrarysFieldAndNotThatOfASubclass() {
        assertThat(new FieldReader("state").number(new Subclass())).isEqualTo(3);
        assertThat(new FieldReader("state").declarer(new Subclass())).isEqualTo(Library.class);
    }

    @Test
    void knowsAFieldByItsNamesInOtherVersionsAndLanguages() {
        assertThat(new FieldReader("finished", "done").number(new Library())).isEqualTo(1);
        assertThat(new FieldReader("tick").number(new Library())).isEqualTo(7);
    }

    @Test
    void aMissingFieldNamesTheVersionAsUnknown() {
        assertThatThrownBy(() -> new FieldReader("queue").get(new Library()))
                .isInstanceOf(UnknownVersionException.class)
                .hasMessage("it has no field queue");
    }
}
