package com.example.calendar;

import org.jspecify.annotations.Nullable;

/** A timer, and its links in a bucket's ring. It is pending while it has a payload. */
final class Timer<T> {
    long id;
    long deadline;

    @Nullable
    T payload;

    Timer<T> previous = this;
    Timer<T> next = this;
}
