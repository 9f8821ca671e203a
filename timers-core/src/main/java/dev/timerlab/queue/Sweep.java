package dev.timerlab.queue;

import java.util.function.Consumer;

/**
 * An endless round of a {@link WheelTree}, wheel by wheel and slot by slot, that takes out its outdated entries.
 *
 * <p>A bucket is swept a piece at a time: its oldest entries are taken off, and the current ones among them go back on at
 * its end. The tree may change in any way between two steps. That can make the round skip or repeat a bucket, which is
 * harmless, because any piece of any bucket may be swept at any time.
 */
final class Sweep {
    private final WheelTree tree;
    private final Consumer<Batch> keepCurrent;
    private final Batch piece = new Batch();

    // The bucket that is being swept, and how many of its entries have yet to be looked at.
    private int wheelNumber;
    private int slot = -1;
    private int unseen;

    Sweep(WheelTree tree, Consumer<Batch> keepCurrent) {
        this.tree = tree;
        this.keepCurrent = keepCurrent;
    }

    /** Looks at about this many entries. Going on to another slot counts as one. */
    void advance(int entries) {
        for (int left = entries; left > 0; ) {
            if (unseen > 0 && wheelNumber < tree.wheels.size() && wheel().size(slot) > 0) {
                left -= sweepPiece(wheel());
            } else {
                goToNextSlot();
                left--;
            }
        }
    }

    private Wheel wheel() {
        return tree.wheels.get(wheelNumber);
    }

    private void goToNextSlot() {
        boolean slotsLeft = slot < Wheel.SLOTS - 1 && wheelNumber < tree.wheels.size();
        long later = slotsLeft ? wheel().occupied & (-1L << (slot + 1)) : 0;
        if (later == 0) {
            wheelNumber = (wheelNumber + 1) % tree.wheels.size();
            slot = -1;
            unseen = 0;
        } else {
            slot = Long.numberOfTrailingZeros(later);
            unseen = wheel().size(slot);
        }
    }

    /** Returns the number of entries that it looked at. */
    private int sweepPiece(Wheel wheel) {
        piece.truncate(0);
        tree.take(wheel.detachPiece(tree.storage, slot), piece);
        int seen = piece.size();
        unseen -= seen;
        keepCurrent.accept(piece);
        if (seen >= Buckets.CHUNK) {
            tree.putBack(wheel, slot, piece);
        } else {
            // A nearly empty bucket is filed afresh, so that the tree's wheels and chunks go with its entries.
            tree.addAll(piece);
        }
        tree.prune(wheel);
        return seen;
    }
}
