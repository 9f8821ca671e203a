package dev.timerlab.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "latency")
final class LatencyCommand {}
