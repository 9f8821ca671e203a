package dev.timerlab.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "compare")
final class CompareCommand {}
