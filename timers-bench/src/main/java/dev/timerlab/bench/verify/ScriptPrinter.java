package dev.timerlab.bench.verify;

import static dev.timerlab.bench.verify.JavaLiterals.literal;

import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints a failing script as the body of a test method. It needs no import and no test framework. */
final class ScriptPrinter {
    static final String TOO_LONG = "System.nanoTime() - start > 2_000_000_000L";

    private static final String WATCHED = """
            var payloads = new java.util.HashMap<String, java.lang.ref.WeakReference<Object>>();
            java.util.function.Function<String, Object> watched = name -> {
                Object payload = new String(name);
                payloads.put(name, new java.lang.ref.WeakReference<>(payload));
                return payload;
            };""";
    private static final String HEAP = """
            java.util.function.LongSupplier heap = () -> {
                System.gc();
                return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
            };
            long before = heap.getAsLong();""";
    private static final String KEEP_QUEUE = "java.lang.ref.Reference.reachabilityFence(queue);";

    /** Used in place of a round's number when a step is printed inside its loop, in terms of the counter {@code i}. */
    private static final int EVERY_ROUND = -1;

    private final List<String> lines = new ArrayList<>();
    private final Map<Integer, Integer> arrayLengths = new HashMap<>();
    private final List<Step> script;
    private final Failure failure;
    private final String creation;
    private int indent;
    private int callbacks;
    private int loopRounds;

    private ScriptPrinter(List<Step> script, Failure failure, String creation) {
        this.script = script;
        this.failure = failure;
        this.creation = creation;
    }

    static List<String> print(List<Step> script, Failure failure, String creation) {
        return new ScriptPrinter(script, failure, creation).print();
    }

    private List<String> print() {
        add("dev.timerlab.TimerQueue<Object> queue = " + creation + ";");
        if (Step.uses(script, Action.COLLECT)) {
            add(WATCHED);
        }
        // The step at which a slow queue runs out of time differs from run to run, so its whole script is printed.
        boolean slow = failure.kind() == FailureKind.SLOW;
        List<Integer> path = slow ? List.of() : failure.location().path();
        if (slow) {
            add("long start = System.nanoTime();");
        }
        int last = path.isEmpty() ? script.size() - 1 : path.get(0);
        for (int index = 0; index <= last; index++) {
            Step step = script.get(index);
            Step.flatten(step.body()).filter(Step::schedules).forEach(inner -> declare(inner.id(), step));
            step(step, 0, within(path, index), path.equals(List.of(index)));
        }
        if (slow) {
            check(failure.condition());
        }
        return lines;
    }

    /** Declares an array for ids that are assigned in a loop or a callback, where a local variable would not do. */
    private void declare(ScriptId id, Step outer) {
        int length = outer.isLoop() ? outer.count() : 1;
        arrayLengths.put(id.timer(), length);
        add("long[] " + id.name() + " = new long[" + length + "];");
    }

    /** Prints steps up to the failing one. {@code path} leads to that step, and is empty if it is not among these. */
    private void steps(List<Step> steps, int round, List<Integer> path) {
        int last = path.isEmpty() ? steps.size() - 1 : path.get(0);
        for (int index = 0; index <= last; index++) {
            step(steps.get(index), round, within(path, index), path.equals(List.of(index)));
        }
    }

    private static List<Integer> within(List<Integer> path, int index) {
        return !path.isEmpty() && path.get(0) == index ? path.subList(1, path.size()) : List.of();
    }

    private void step(Step step, int round, List<Integer> path, boolean fails) {
        String time = round == EVERY_ROUND
                ? literal(step.time())
                : literal(step.time().at(round));
        String id = id(step.id(), round);
        boolean checked = fails && !failure.condition().isEmpty();
        switch (step.action()) {
            case SCHEDULE, SCHEDULE_SHARED -> schedule(step, time, id, round, checked);
            case RESCHEDULE -> call("boolean", "reschedule(" + id + ", " + time + ")", checked);
            case CANCEL -> call("boolean", "cancel(" + id + ")", checked);
            case DEADLINE -> call("var", "deadline(" + id + ")", checked);
            case POLL -> call("Object", "poll(" + time + ")", checked);
            case POLL_NEXT -> pollNext(checked);
            case NEXT_POLL_TIME -> call("long", "nextPollTime()", checked);
            case RESOLUTION -> call("long", "resolution()", checked);
            case SIZE -> call("int", "size()", checked);
            case CLEAR -> add("queue.clear();");
            case THROW -> add("throw new IllegalStateException(\"planned\");");
            case SCHEDULE_ON_OTHER_QUEUE -> add(creation + ".schedule(" + time + ", \"other\");");
            case EXPIRE -> expire(step, time, path, checked);
            case REPEAT, LEAK_LOOP -> loop(step, path, checked);
            case FOR_EACH -> {
                add(checked ? "var result = new java.util.ArrayList<Object>();" : "");
                add(checked ? "queue.forEach(result::add);" : "queue.forEach(visited -> {});");
                checkIf(checked);
            }
            case SCHEDULE_NULL -> {
                open("try {");
                add("queue.schedule(" + time + ", null);");
                checkIf(checked);
                close("} catch (RuntimeException refused) {}");
            }
            case COLLECT -> {
                add("System.gc();");
                checkIf(checked);
                add(KEEP_QUEUE);
            }
        }
        if (fails && !checked) {
            lines.set(lines.size() - 1, lines.get(lines.size() - 1) + " // " + failure.kind().verdict);
        }
    }

    private void schedule(Step step, String time, String id, int round, boolean checked) {
        String payload = step.action() == Action.SCHEDULE_SHARED
                ? literal(Step.SHARED_PAYLOAD)
                : round == EVERY_ROUND ? literal(step.id().name() + "[") + " + i + \"]\"" : literal(id);
        String call = "schedule(" + time + ", "
                + (Step.uses(script, Action.COLLECT) ? "watched.apply(" + payload + ")" : payload) + ")";
        if (checked) {
            call("long", call, true);
        } else {
            add((arrayLengths.containsKey(step.id().timer()) ? "" : "long ") + id + " = queue." + call + ";");
        }
    }

    private void pollNext(boolean checked) {
        add(checked ? "long now = queue.nextPollTime();" : "");
        call("Object", checked ? "poll(now)" : "poll(queue.nextPollTime())", checked);
    }

    private void expire(Step step, String time, List<Integer> path, boolean checked) {
        String head = "queue.expire(" + time + (step.count() == Step.NO_LIMIT ? "" : ", " + step.count()) + ", ";
        if (!checked && step.body().isEmpty()) {
            add(head + "fired -> {});");
            return;
        }
        int callback = checked ? failure.location().callback() : 0;
        String calls = checked ? "calls" : "calls" + ++callbacks;
        boolean throwing = step.body().stream().anyMatch(inner -> inner.action() == Action.THROW);
        add("int[] " + calls + " = {0};");
        if (throwing) {
            open("try {");
        }
        String parameter = callback > 0 ? "result" : calls.replace("calls", "payload") + (checked ? "0" : "");
        open((checked && callback == 0 ? "int result = " : "") + head + parameter + " -> {");
        add(calls + "[0]++;");
        if (callback > 0) {
            check(("calls[0] == " + callback + " && " + failure.condition()).replace(" && true", ""));
        }
        if (!step.body().isEmpty()) {
            open("if (" + calls + "[0] == " + step.callbackNumber() + ") {");
            steps(step.body(), 0, path);
            close("}");
        }
        close("});");
        checkIf(checked && callback == 0);
        if (throwing) {
            close("} catch (IllegalStateException thrown) {");
            add("    if (!\"planned\".equals(thrown.getMessage())) throw thrown;");
            add("}");
        }
    }

    /** Prints the rounds that passed as a loop, and then the failing round on its own. */
    private void loop(Step loop, List<Integer> path, boolean checksForLeak) {
        int rounds = path.isEmpty() ? loop.count() : failure.location().round();
        add(checksForLeak ? HEAP : "");
        loopRounds = rounds;
        if (rounds > 0) {
            open("for (int i = 0; i < " + rounds + "; i++) {");
            steps(loop.body(), EVERY_ROUND, List.of());
            close("}");
        }
        if (!path.isEmpty()) {
            steps(loop.body(), rounds, path);
        }
        checkIf(checksForLeak);
        add(checksForLeak ? KEEP_QUEUE + "\n" + keep(loop) : "");
    }

    /** Keeps the loop's arrays reachable. If they were collected, the memory that they free could hide the leak. */
    private static String keep(Step loop) {
        return String.join(
                "\n",
                loop.body().stream()
                        .filter(Step::schedules)
                        .map(step -> KEEP_QUEUE.replace("queue", step.id().name()))
                        .toList());
    }

    private String id(ScriptId id, int round) {
        if (id.timer() == 0) {
            return literal(id.flip());
        }
        Integer length = arrayLengths.get(id.timer());
        String index = "";
        if (length != null && round != EVERY_ROUND) {
            index = "[" + id.index(round, length) + "]";
        } else if (length != null) {
            boolean wraps = (long) (loopRounds - 1) * id.stride() >= length;
            index = "[i" + (id.stride() == 1 ? "" : " * " + id.stride()) + (wraps ? " % " + length : "") + "]";
        }
        return id.name() + index + (id.flip() == 0 ? "" : " ^ 0x" + Long.toHexString(id.flip()) + "L");
    }

    private void call(String type, String call, boolean checked) {
        add((checked ? type + " result = " : "") + "queue." + call + ";");
        checkIf(checked);
    }

    private void checkIf(boolean checked) {
        if (checked) {
            check(failure.condition());
        }
    }

    private void check(String condition) {
        String guard = condition.equals("true") ? "" : "if (" + condition + ") ";
        add(guard + "throw new AssertionError(" + literal(failure.message()) + ");");
    }

    private void open(String line) {
        add(line);
        indent++;
    }

    private void close(String line) {
        indent--;
        add(line);
    }

    private void add(String text) {
        text.lines().forEach(line -> lines.add("    ".repeat(indent) + line));
    }
}
