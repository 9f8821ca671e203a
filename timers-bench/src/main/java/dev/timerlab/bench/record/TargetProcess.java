package dev.timerlab.bench.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;

/** A process as Linux shows it. Other systems show nothing, and then the JDK's own checks have to do. */
record TargetProcess(long pid) {
    private static final int SIGQUIT_BIT = 2;
    private static final Path TMP = Path.of("/tmp");

    boolean isShown() {
        return Files.isDirectory(proc());
    }

    /** A process that has ended and that nobody has waited for is not alive. */
    boolean isAlive() {
        return ProcessHandle.of(pid).isPresent() && !status("State").startsWith("Z");
    }

    /**
     * Refuses a process that attaching could end. Attaching sends SIGQUIT unless it finds the JVM's socket, and that ends
     * any process which does not handle the signal.
     */
    void requireSafeToAttach() throws IOException, InterruptedException {
        if (!status("Tgid").equals(Long.toString(pid))) {
            throw new BadInputException(pid + " is a thread of process " + status("Tgid") + "; give that to --pid");
        }
        if (!isShownToThisUser()) {
            throw new BadInputException("process " + pid + " belongs to the user "
                    + Files.getOwner(proc()).getName()
                    + " or has special privileges; run timerlab as that user or as root");
        }
        if (!Files.readString(proc().resolve("maps"), ISO_8859_1).contains("/libjvm.so")) {
            throw new BadInputException("process " + pid + " is not a JVM");
        }
        // A JVM that has only just started does not handle the signal yet.
        StopSignal.waitWhile(() -> !handlesQuit() && !hasSocket(), Duration.ofSeconds(2));
        if (!handlesQuit() && !hasSocket()) {
            throw new BadInputException(
                    "process " + pid + " does not handle SIGQUIT, as with -Xrs, and its attach socket is"
                            + " missing, so attaching would end it; restart it under 'timerlab record' instead");
        }
    }

    /** Returns the path by which this tool reaches a folder of the process. If it can, that is one that outlasts the process. */
    Path reach(Path folder) throws IOException {
        return !isShown() || shares(folder) ? folder : throughRoot(folder);
    }

    /** The temporary folder, by the process's own name for it. A JVM that can be attached to can write there. */
    Path temporaryFolder() {
        return isShown() ? TMP : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Tells whether the process has this very folder under the same name, and the same user as this tool. */
    boolean canWriteIn(Path folder) throws IOException {
        return !isShown()
                || (shares(folder)
                        && Files.isWritable(throughRoot(folder))
                        && Files.getOwner(proc()).equals(Files.getOwner(Path.of("/proc/self/"))));
    }

    /** Gives a file to the process's user. */
    void handOver(Path file) throws IOException {
        if (isShown()) {
            Files.setAttribute(file, "unix:uid", Files.getAttribute(proc(), "unix:uid"), LinkOption.NOFOLLOW_LINKS);
        }
    }

    private boolean shares(Path folder) throws IOException {
        return Files.isDirectory(throughRoot(folder)) && Files.isSameFile(throughRoot(folder), folder);
    }

    private Path throughRoot(Path own) {
        return proc().resolve("root").resolve(own.getRoot().relativize(own));
    }

    private boolean isShownToThisUser() {
        return Files.isDirectory(proc().resolve("root"));
    }

    private boolean handlesQuit() {
        return new BigInteger("0" + status("SigCgt"), 16).testBit(SIGQUIT_BIT);
    }

    /** JDKs differ in where they look for the socket of a process that has its own /tmp and the same id. */
    private boolean hasSocket() {
        String ownPid = status("NSpid").replaceFirst(".*\\s", "");
        boolean samePid = ownPid.isEmpty() || ownPid.equals(Long.toString(pid));
        Path socket = TMP.resolve(".java_pid" + (samePid ? Long.toString(pid) : ownPid));
        return Files.exists(throughRoot(socket)) && (!samePid || Files.exists(socket));
    }

    /** It is empty if the process has ended. */
    private String status(String field) {
        try {
            return Files.readAllLines(proc().resolve("status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith(field + ":"))
                    .map(line -> line.substring(field.length() + 1).strip())
                    .findFirst()
                    .orElse("");
        } catch (IOException ended) {
            return "";
        }
    }

    private Path proc() {
        return Path.of("/proc", Long.toString(pid));
    }
}
