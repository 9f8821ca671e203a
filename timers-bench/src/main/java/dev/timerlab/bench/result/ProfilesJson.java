package dev.timerlab.bench.result;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and writes a matrix run's {@code profiles.json}, which sums up each cell's recording. */
final class ProfilesJson {
    private record Entry(Cell cell, CpuProfile profile) {}

    private ProfilesJson() {}

    /** Empty if no cell has a profile. */
    static Optional<String> write(Run run) {
        List<Entry> entries = run.cells().stream()
                .flatMap(
                        result -> Stream.ofNullable(result.profile()).map(profile -> new Entry(result.cell(), profile)))
                .toList();
        return entries.isEmpty() ? Optional.empty() : Optional.of(Json.write(entries));
    }

    static List<CellResult> addTo(List<CellResult> cells, Path file) {
        Map<Cell, CpuProfile> profiles = new HashMap<>();
        for (Entry entry : Json.bind(file, Json.read(file), Entry[].class)) {
            new RunLimits(file).check(entry.profile());
            profiles.put(entry.cell(), entry.profile());
        }
        return cells.stream()
                .map(result -> Optional.ofNullable(profiles.get(result.cell()))
                        .map(result::withProfile)
                        .orElse(result))
                .toList();
    }
}
