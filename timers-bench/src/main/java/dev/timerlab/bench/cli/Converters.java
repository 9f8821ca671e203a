package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.plan.Sharding;
import dev.timerlab.bench.plan.Sizes;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. picocli reports a failure with the option's name. */
final class Converters {
    private Converters() {}

    /** A number of timers, such as {@code 10k}. */
    static final class Size implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            try {
                return Sizes.parse(text);
            } catch (BadInputException problem) {
                throw new TypeConversionException(problem.getMessage());
            }
        }
    }

    /** A heap, such as {@code 2g}, as megabytes. */
    static final class Heap implements ITypeConverter<Long> {
        private static final int LEAST_MEGABYTES = 32;
        private static final Pattern HEAP = Pattern.compile("(\\d{1,6})([mg])");

        @Override
        public Long convert(String text) {
            Matcher size = HEAP.matcher(text.toLowerCase(Locale.ROOT));
            long megabytes = size.matches()
                    ? Long.parseLong(size.group(1)) * (size.group(2).equals("g") ? 1024 : 1)
                    : 0;
            if (megabytes < LEAST_MEGABYTES) {
                throw new TypeConversionException(
                        "bad heap '" + text + "': give " + LEAST_MEGABYTES + "m or more, such as 512m or 2g");
            }
            return megabytes;
        }
    }

    /** A part of a plan, such as {@code 1/4}. */
    static final class Shard implements ITypeConverter<Sharding> {
        private static final Pattern SHARD = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

        @Override
        public Sharding convert(String text) {
            Matcher parts = SHARD.matcher(text.strip());
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "bad shard '" + text + "': give I/N, such as 1/4 for the first of four");
            }
            try {
                return new Sharding(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            } catch (BadInputException problem) {
                throw new TypeConversionException(problem.getMessage());
            }
        }
    }
}
