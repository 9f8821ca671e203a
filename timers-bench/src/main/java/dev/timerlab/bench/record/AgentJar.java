package dev.timerlab.bench.record;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The agent that the tool's jar carries. */
final class AgentJar {
    static final String NAME = "timerlab-agent.jar";

    private static final int OLDEST_JDK = 17;

    private AgentJar() {}

    static void unpackTo(Path jar) throws IOException {
        try (InputStream agent = AgentJar.class.getResourceAsStream("/" + NAME)) {
            Files.copy(Objects.requireNonNull(agent, NAME), jar, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /**
     * Returns the agent's options, in ASCII and without spaces.
     *
     * @param out the folder, as the program sees it
     * @param quiet whether the agent leaves it to the tool to print the summary
     */
    static String options(Path out, @Nullable Duration duration, boolean quiet) {
        return "out=" + out.toUri().toASCIIString().replace(",", "%2C").replace("'", "%27")
                + (duration == null ? "" : ",duration=" + duration.toMillis() + "ms")
                + (quiet ? ",quiet" : "");
    }

    static void requireJdk(String version, String whose) {
        if (Double.parseDouble(version) < OLDEST_JDK) {
            throw new BadInputException(
                    whose + " is JDK " + version + ", and the agent needs JDK " + OLDEST_JDK + " or later");
        }
    }
}
