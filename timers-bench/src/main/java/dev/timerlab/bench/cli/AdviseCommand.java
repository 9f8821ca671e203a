package dev.timerlab.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "advise")
final class AdviseCommand {}
