package dev.timerlab.queue;

/** Checks the entries of a {@link RadixWheel} against their records, a batch at a time, by the rules that it states. */
final class EntryFilter {
    private final TimerTable<?> table;
    private final WheelTree tree;
    private final long tickMask;

    EntryFilter(TimerTable<?> table, WheelTree tree, long tickMask) {
        this.table = table;
        this.tree = tree;
        this.tickMask = tickMask;
    }

    /**
     * Replaces or drops the outdated entries of a batch. A replacement goes to the tree if that covers it. An entry that is
     * later than its record leaves the mark to an earlier one, so a replacement never precedes the entry that it replaces.
     */
    void keepCurrent(Batch entries) {
        if (table.areCurrent(entries)) {
            return;
        }
        int kept = 0;
        for (int i = 0, count = entries.size(); i < count; i++) {
            long deadline = entries.deadline(i);
            long tag = entries.tag(i);
            if (!table.isCurrent(tag)) {
                int index = Keys.index(tag);
                long due = table.deadline(index) | tickMask;
                if (deadline > due || !table.unmark(index) || !table.isPending(index)) {
                    continue;
                }
                deadline = due;
                tag = table.tag(index);
                if (tree.covers(deadline, tag)) {
                    tree.add(deadline, tag);
                    continue;
                }
            }
            entries.set(kept++, deadline, tag);
        }
        entries.truncate(kept);
    }
}
