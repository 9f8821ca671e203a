package dev.timerlab.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Collects what recorders log during a test, which fails if it leaves a message unchecked. */
final class RecorderLog implements BeforeEachCallback, AfterEachCallback {
    private final Logger logger = Logger.getLogger("dev.timerlab.trace");
    private final List<String> messages = new CopyOnWriteArrayList<>();

    @Override
    public void beforeEach(ExtensionContext test) {
        logger.setFilter(entry -> {
            messages.add(entry.getLevel() + " " + entry.getMessage());
            return false;
        });
    }

    @Override
    public void afterEach(ExtensionContext test) {
        logger.setFilter(null);
        assertThat(messages).as("unexpected messages").isEmpty();
    }

    /** Checks that a closed recorder has logged its problem as a warning, exactly once. */
    void assertWarnedOnceBy(TraceRecorder recorder) {
        String problem = recorder.problem().orElseThrow();
        assertThat(messages).singleElement().asString().startsWith("WARNING ").endsWith(problem);
        messages.clear();
    }
}
