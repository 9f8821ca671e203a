package com.example.calendar;

/** A timer, and its links in a bucket's ring. It is pending while it has a payload. */
final class Timer<T> {
    long id;
    long deadline;
    T payload;
    Timer<T> previous;
    Timer<T> next;
}
