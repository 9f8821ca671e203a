package dev.timerlab.bench.harness.workload;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Draws keys from 0 up with Zipf popularity, in constant time and from a small table. Consecutive keys are grouped into
 * ranges, and each range gets a whole number of tickets in proportion to its popularity. A draw picks a ticket, and
 * then a key from its range uniformly. Popular keys have a range each, while rare keys share wide ones.
 */
final class ZipfKeys {
    private static final int TICKET_BITS = 13;
    private static final int TICKETS = 1 << TICKET_BITS;

    /** Ticket t stands for the keys from {@code firstKeys[t]}, {@code widths[t]} of them. */
    private final int[] firstKeys = new int[TICKETS];

    private final int[] widths = new int[TICKETS];
    /** The share of draws that each key gets. */
    private final float[] shares;

    ZipfKeys(int count, double skew) {
        shares = new float[count];
        double total = 0;
        for (int key = 0; key < count; key++) {
            shares[key] = (float) StrictMath.pow(key + 1, -skew);
            total += shares[key];
        }
        double cumulative = 0;
        int first = 0;
        int issued = 0;
        for (int key = 0; key < count; key++) {
            cumulative += shares[key];
            // The last ticket is kept for the last key, so that the ranges cover them all.
            int earned = key == count - 1 ? TICKETS : (int) Math.min(TICKETS - 1, cumulative / total * TICKETS);
            if (earned > issued) {
                int width = key + 1 - first;
                Arrays.fill(firstKeys, issued, earned, first);
                Arrays.fill(widths, issued, earned, width);
                Arrays.fill(shares, first, key + 1, (float) (earned - issued) / TICKETS / width);
                first = key + 1;
                issued = earned;
            }
        }
    }

    int count() {
        return shares.length;
    }

    double share(int key) {
        return shares[key];
    }

    int sample(FastRandom random) {
        long bits = random.bits();
        int ticket = (int) (bits >>> -TICKET_BITS);
        return firstKeys[ticket] + (int) ((Integer.toUnsignedLong((int) bits) * widths[ticket]) >>> 32);
    }

    /** Adds up a function of each key's share. */
    double sum(DoubleUnaryOperator ofShare) {
        double sum = 0;
        for (int ticket = 0; ticket < TICKETS; ticket++) {
            if (ticket == 0 || firstKeys[ticket] != firstKeys[ticket - 1]) {
                sum += widths[ticket] * ofShare.applyAsDouble(shares[firstKeys[ticket]]);
            }
        }
        return sum;
    }
}
