package dev.timerlab.io.echo;

import dev.timerlab.io.Waiting;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The settings of an {@link EchoServer}.
 *
 * @param address where it listens; port 0 picks a free one
 * @param loops the number of loops, each with a thread
 * @param queue one of {@link dev.timerlab.TimerQueues#names()}
 * @param waiting how the loops wait for timers
 * @param heartbeat how long a client may be quiet before each heartbeat
 * @param idleTimeout how long a client may be quiet before it is closed
 */
public record EchoOptions(
        InetSocketAddress address, int loops, String queue, Waiting waiting, Duration heartbeat, Duration idleTimeout) {
    static final String USAGE = """
            Options, with their defaults:
              --host 127.0.0.1       the address to listen on
              --port 7007            0 picks a free one
              --loops 1              threads that share the connections
              --queue radix-wheel    the timer queue
              --waiting selector     or timerfd
              --heartbeat-ms 5000    a quiet client is sent a dot this often
              --idle-ms 30000        and is closed after this long""";

    private static final int MAX_LOOPS = 1024;
    private static final int MAX_PORT = 65_535;

    /**
     * Reads a command line.
     *
     * @param args pairs such as {@code --port 0}; none gives the defaults, on loopback
     * @return the settings
     * @throws IllegalArgumentException naming the option that is wrong
     */
    public static EchoOptions parse(String... args) {
        Map<String, String> values = new HashMap<>(Map.of(
                "--host", "127.0.0.1",
                "--port", "7007",
                "--loops", "1",
                "--queue", "radix-wheel",
                "--waiting", "selector",
                "--heartbeat-ms", "5000",
                "--idle-ms", "30000"));
        for (int i = 0; i < args.length; i += 2) {
            if (!values.containsKey(args[i])) {
                throw new IllegalArgumentException("unknown option " + args[i]);
            }
            if (i + 1 == args.length) {
                throw new IllegalArgumentException(args[i] + " needs a value");
            }
            values.put(args[i], args[i + 1]);
        }
        return new EchoOptions(
                new InetSocketAddress(text(values, "--host"), number(values, "--port", 0, MAX_PORT)),
                number(values, "--loops", 1, MAX_LOOPS),
                text(values, "--queue"),
                waiting(text(values, "--waiting")),
                Duration.ofMillis(number(values, "--heartbeat-ms", 1, Integer.MAX_VALUE)),
                Duration.ofMillis(number(values, "--idle-ms", 1, Integer.MAX_VALUE)));
    }

    private static String text(Map<String, String> values, String option) {
        return values.getOrDefault(option, "");
    }

    private static int number(Map<String, String> values, String option, int min, int max) {
        String text = text(values, option);
        long number = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
        if (number < min || number > max) {
            throw new IllegalArgumentException(
                    option + " must be a whole number from " + min + " to " + max + ": " + text);
        }
        return (int) number;
    }

    private static Waiting waiting(String name) {
        return Arrays.stream(Waiting.values())
                .filter(waiting -> waiting.name().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("--waiting must be selector or timerfd: " + name));
    }
}
