package dev.timerlab.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "convert")
final class ConvertCommand {}
