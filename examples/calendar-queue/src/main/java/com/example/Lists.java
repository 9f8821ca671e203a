package com.example;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * The links of any number of circular lists of timers. A timer is in one list at a time. A list is known by its head, and a
 * method that changes a list returns its new head.
 */
final class Lists {
    /** The head of an empty list. */
    static final int EMPTY = -1;

    private final IntToLongFunction deadlines;
    private int[] next = {};
    private int[] previous = {};

    Lists(IntToLongFunction deadlines) {
        this.deadlines = deadlines;
    }

    void resize(int capacity) {
        int[] newNext = Arrays.copyOf(next, capacity);
        previous = Arrays.copyOf(previous, capacity);
        next = newNext;
    }

    /** The timer after this one, which for the tail is the head. */
    int next(int timer) {
        return next[timer];
    }

    int tail(int head) {
        return previous[head];
    }

    int append(int head, int timer) {
        link(timer, timer);
        return join(head, timer);
    }

    /** Puts one list behind another. */
    int join(int head, int otherHead) {
        if (head == EMPTY || otherHead == EMPTY) {
            return head == EMPTY ? otherHead : head;
        }
        int otherTail = previous[otherHead];
        link(previous[head], otherHead);
        link(otherTail, head);
        return head;
    }

    /** Inserts a timer into a sorted list, after those with the same deadline. It searches from the tail. */
    int insertSorted(int head, int timer) {
        long deadline = deadlines.applyAsLong(timer);
        if (head == EMPTY || deadline < deadlines.applyAsLong(head)) {
            append(head, timer);
            return timer;
        }
        int before = previous[head];
        while (deadline < deadlines.applyAsLong(before)) {
            before = previous[before];
        }
        link(timer, next[before]);
        link(before, timer);
        return head;
    }

    int remove(int head, int timer) {
        if (next[timer] == timer) {
            return EMPTY;
        }
        link(previous[timer], next[timer]);
        return timer == head ? next[timer] : head;
    }

    private void link(int before, int after) {
        next[before] = after;
        previous[after] = before;
    }
}
