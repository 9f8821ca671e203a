package dev.timerlab.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "verify")
final class VerifyCommand {}
