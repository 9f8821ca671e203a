package dev.timerlab.bench.harness.workload;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.statistics.distribution.LogNormalDistribution;

/**
 * Which owners start a request and which get an answer in each turn. The script is a cycle, played in laps that are
 * longer than any request. Drawing it beforehand keeps a second priority queue out of the timed code.
 */
final class RequestScript {
    /** Enough requests that a branch predictor cannot learn a lap. */
    private static final int MIN_REQUESTS = 1 << 16;

    /** The latest time of an answer, in timeouts. By then even a coarse wheel has fired the timer. */
    private static final double LATEST_ANSWER = 1.05;

    final long timeoutNs;
    final long turnNs;
    final int turns;

    /** The requests of turn t are from {@code arrivalStarts[t]} up to {@code arrivalStarts[t + 1]}. */
    final int[] arrivalStarts;

    final int[] arrivals;
    final int[] answerStarts;
    final int[] answers;
    /** The requests that are answered in the next lap, and so are in flight at the start. */
    final BitSet spansLaps = new BitSet();

    int owners;

    private RequestScript(long timeoutNs, long turnNs, int[] arrivalStarts) {
        this.timeoutNs = timeoutNs;
        this.turnNs = turnNs;
        this.turns = arrivalStarts.length - 1;
        this.arrivalStarts = arrivalStarts;
        this.arrivals = new int[arrivalStarts[turns]];
        this.answerStarts = new int[turns + 1];
        this.answers = new int[arrivals.length];
    }

    /** Draws a script with a mean of {@code batch} arrivals in each turn of {@code turnNs}. */
    static RequestScript draw(long seed, long timeoutNs, LogNormalDistribution latency, int batch, long turnNs) {
        FastRandom random = new FastRandom(seed);
        int longest = (int) (timeoutNs * LATEST_ANSWER / turnNs) + 1;
        int[] arrivalStarts = new int[Math.max(longest + 1, MIN_REQUESTS / batch) + 1];
        double arrival = random.exponential();
        for (int turn = 1, count = 0; turn < arrivalStarts.length; turn++) {
            for (; arrival < (double) turn * batch; arrival += random.exponential()) {
                count++;
            }
            arrivalStarts[turn] = count;
        }
        RequestScript script = new RequestScript(timeoutNs, turnNs, arrivalStarts);
        int[] answerTurns = new int[script.arrivals.length];
        for (int turn = 0; turn < script.turns; turn++) {
            for (int request = arrivalStarts[turn]; request < arrivalStarts[turn + 1]; request++) {
                double ns = StrictMath.exp(latency.getMu() + latency.getSigma() * random.normal());
                int answered = turn + (int) Math.max(1, Math.min(longest, Math.round(ns / turnNs)));
                script.spansLaps.set(request, answered >= script.turns);
                answerTurns[request] = answered % script.turns;
            }
        }
        script.sortAnswers(answerTurns);
        script.assignOwners();
        return script;
    }

    /** Lists the requests by the turn of their answer. */
    private void sortAnswers(int[] answerTurns) {
        for (int turn : answerTurns) {
            answerStarts[turn]++;
        }
        Arrays.parallelPrefix(answerStarts, Integer::sum);
        for (int request = answers.length - 1; request >= 0; request--) {
            answers[--answerStarts[answerTurns[request]]] = request;
        }
    }

    /**
     * Gives each request an owner's number, which is its index in the server's table. Numbers are reused once their
     * requests are answered, except that a request that spans two laps keeps its number to itself.
     */
    private void assignOwners() {
        int[] pool = new int[16];
        int pooled = 0;
        for (int turn = 0; turn < turns; turn++) {
            for (int at = answerStarts[turn]; at < answerStarts[turn + 1]; at++) {
                if (!spansLaps.get(answers[at])) {
                    pool = pooled < pool.length ? pool : Arrays.copyOf(pool, 2 * pooled);
                    pool[pooled++] = arrivals[answers[at]];
                }
            }
            for (int request = arrivalStarts[turn]; request < arrivalStarts[turn + 1]; request++) {
                arrivals[request] = pooled == 0 || spansLaps.get(request) ? owners++ : pool[--pooled];
            }
        }
        Arrays.setAll(answers, at -> arrivals[answers[at]]);
    }
}
