package dev.timerlab.bench;

/** A subject, and a phrase that says what it is. */
public record SubjectInfo(String name, Role role, String description) {}
