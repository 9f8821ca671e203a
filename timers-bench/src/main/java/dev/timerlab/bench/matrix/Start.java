package dev.timerlab.bench.matrix;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.Status;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where a run starts from: nothing measured, or what a run of the same plan has stored. */
final class Start {
    private static final List<String> OUTPUTS =
            List.of("results.csv", "run.json", JmhJson.FILE, "workloads.json", "index.html", "report.md");

    private Start() {}

    static Run of(Experiment experiment, FolderClaim claim, boolean resume) {
        RunInfo wanted = Provenance.describe(experiment.plan());
        RunFolder folder = claim.folder();
        if (folder.holdsRun()) {
            if (!resume) {
                throw new BadInputException(
                        folder.dir() + " already holds a run; add --resume to go on with it, or choose another --out");
            }
            Run stored = folder.read();
            difference(stored.info(), wanted).ifPresent(why -> {
                throw new BadInputException("cannot resume " + folder.dir() + ": " + why);
            });
            return stored;
        }
        // A run that was killed during its very first write has left some of its files, with nothing measured in them.
        if (!(resume && JmhJson.existsEmpty(folder))) {
            claim.requireAbsent(OUTPUTS);
        }
        return new Run(
                wanted,
                wanted.plan().cells().stream()
                        .map(cell -> unmeasured(experiment, cell))
                        .toList(),
                List.of());
    }

    private static Optional<String> difference(RunInfo stored, RunInfo wanted) {
        if (!stored.build().equals(wanted.build())) {
            return Optional.of("it was started by a different build of timerlab");
        }
        for (SubjectInfo then : stored.plan().subjects()) {
            if (wanted.plan().subjects().stream()
                    .anyMatch(now -> now.name().equals(then.name()) && !now.equals(then))) {
                return Optional.of(
                        "the jar has changed; it was started with " + then.name() + " " + then.description());
            }
        }
        if (!stored.plan().equals(wanted.plan())) {
            return Optional.of("it has a different plan; give the options that started it, or only --out and --resume");
        }
        RunInfo.Machine then = stored.machine();
        boolean same = then.jdk().equals(wanted.machine().jdk())
                && then.cpu().equals(wanted.machine().cpu());
        return same ? Optional.empty() : Optional.of("it was started with JDK " + then.jdk() + " on " + then.cpu());
    }

    private static CellResult unmeasured(Experiment experiment, Cell cell) {
        CellResult pending = CellResult.pending(cell);
        int maxSize = experiment.subject(cell.queue()).maxSize();
        return experiment.isMeantFor(cell)
                ? pending
                : pending.endedAs(Status.SKIPPED, String.format(Locale.ROOT, "meant for up to %,d timers", maxSize));
    }
}
