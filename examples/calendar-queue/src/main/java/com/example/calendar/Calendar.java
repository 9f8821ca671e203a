package com.example.calendar;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brown's calendar. Time is cut into days, and a timer goes on the page of its day, whatever its year. Each page is a
 * sorted ring. The first timer is found by leafing on from today to a page that starts with a timer of this year.
 *
 * <p>With about one timer a page, and a day a few times the gap between the earliest deadlines, every operation takes
 * constant time on average. As in the paper, the calendar is rebuilt when the timers outgrow it or dwindle. It is also
 * rebuilt when searches grow long, since deadlines can bunch or spread while their number stays the same.
 */
final class Calendar<T> {
    private static final int FEWEST_PAGES = 16;
    private static final int SAMPLE = 64;
    private static final int FAIR_STEPS = 4;
    private static final int REBUILD_STEPS_PER_PAGE = 64;

    /** The earliest timer of each page, or null. */
    private @Nullable Timer<T>[] pages = newPages(FEWEST_PAGES);

    /** A day lasts {@code 2^dayBits}, so a shift finds the day of any deadline, negative ones included. */
    private int dayBits = 20;

    /** No timer's day is before this one. */
    private long today;

    private int size;

    /** Steps that searches have taken beyond their fair share. */
    private long debt;

    int size() {
        return size;
    }

    void add(Timer<T> timer) {
        link(timer);
        size++;
        debt = Math.max(0, debt - FAIR_STEPS);
        if (size > 2 * pages.length || debt > (long) REBUILD_STEPS_PER_PAGE * pages.length) {
            rebuild();
        }
    }

    void remove(Timer<T> timer) {
        int page = page(day(timer));
        timer.previous.next = timer.next;
        timer.next.previous = timer.previous;
        if (pages[page] == timer) {
            pages[page] = timer.next == timer ? null : timer.next;
        }
        size--;
        if (size < pages.length / 8 && pages.length > FEWEST_PAGES) {
            rebuild();
        }
    }

    /** The timer with the earliest deadline, or null. */
    @Nullable
    Timer<T> first() {
        if (size == 0) {
            return null;
        }
        Timer<T> earliest = null;
        for (int turned = 0; turned < pages.length; turned++, today++, debt++) {
            Timer<T> head = pages[page(today)];
            if (head != null && day(head) == today) {
                return head;
            }
            if (head != null && (earliest == null || head.deadline < earliest.deadline)) {
                earliest = head;
            }
        }
        today = day(Objects.requireNonNull(earliest)); // A whole year was empty.
        return earliest;
    }

    /** Every timer, page by page, so that equal deadlines keep their order. */
    List<Timer<T>> timers() {
        List<Timer<T>> timers = new ArrayList<>(size);
        for (Timer<T> head : pages) {
            for (Timer<T> timer = head; timer != null; timer = timer.next == head ? null : timer.next) {
                timers.add(timer);
            }
        }
        return timers;
    }

    /** Searches from the page's end, where most new timers belong, and goes behind those with the same deadline. */
    private void link(Timer<T> timer) {
        today = size == 0 ? day(timer) : Math.min(today, day(timer));
        int page = page(day(timer));
        Timer<T> head = pages[page];
        if (head == null) {
            pages[page] = timer;
            timer.previous = timer;
            timer.next = timer;
            return;
        }
        Timer<T> before = head.previous;
        if (timer.deadline < head.deadline) {
            pages[page] = timer;
        } else {
            for (; before.deadline > timer.deadline; debt++) {
                before = before.previous;
            }
        }
        timer.previous = before;
        timer.next = before.next;
        before.next.previous = timer;
        before.next = timer;
    }

    private void rebuild() {
        List<Timer<T>> timers = timers();
        timers.sort(Comparator.comparingLong(timer -> timer.deadline));
        pages = newPages(Math.max(FEWEST_PAGES, 2 * Integer.highestOneBit(size)));
        chooseDay(timers);
        today = Long.MAX_VALUE;
        timers.forEach(this::link);
        debt = 0;
    }

    /** Two to four times the median gap between the earliest deadlines; a median is not misled by a far timer. */
    private void chooseDay(List<Timer<T>> sorted) {
        List<Long> gaps = new ArrayList<>();
        for (int i = 1; i < sorted.size() && gaps.size() < SAMPLE; i++) {
            long gap = sorted.get(i).deadline - sorted.get(i - 1).deadline;
            if (gap > 0) {
                gaps.add(gap);
            }
        }
        if (!gaps.isEmpty()) {
            gaps.sort(null);
            dayBits = Math.min(Long.SIZE - 1, Long.SIZE + 1 - Long.numberOfLeadingZeros(gaps.get(gaps.size() / 2)));
        }
    }

    private long day(Timer<T> timer) {
        return timer.deadline >> dayBits;
    }

    private int page(long day) {
        return (int) day & (pages.length - 1);
    }

    @SuppressWarnings("unchecked")
    private static <T> @Nullable Timer<T>[] newPages(int count) {
        return (Timer<T>[]) new Timer<?>[count];
    }
}
