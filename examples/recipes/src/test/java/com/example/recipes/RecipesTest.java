package com.example.recipes;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.netty.NettyTimer;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCalls;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.resource.ClientResources;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The recipes of docs/drop-ins.md, word for word, on the real libraries. */
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class RecipesTest {
    private final TimerScheduler scheduler = TimerScheduler.create();

    @Configuration
    @EnableScheduling
    static class Scheduling {
        @Bean
        TimerScheduler timerScheduler() {
            return TimerScheduler.builder().runDelayedTasksAfterShutdown(false).build();
        }

        @Bean
        TaskScheduler taskScheduler(TimerScheduler timerScheduler) {
            return new ConcurrentTaskScheduler(timerScheduler);
        }
    }

    static class Job {
        final CompletableFuture<String> thread = new CompletableFuture<>();

        @Scheduled(fixedRate = 10)
        void run() {
            thread.complete(Thread.currentThread().getName());
        }
    }

    @AfterEach
    void stop() {
        scheduler.shutdownNow();
    }

    @Test
    void springRunsItsJobsAndClosesWithATaskAnHourAway() {
        var context = new AnnotationConfigApplicationContext(Scheduling.class, Job.class);
        TimerScheduler bean = context.getBean(TimerScheduler.class);
        assertThat(context.getBean(Job.class).thread.join()).startsWith("timerlab-loop-");
        Future<?> later = context.getBean(TaskScheduler.class)
                .schedule(() -> {}, Instant.now().plus(Duration.ofHours(1)));
        context.close();
        assertThat(later).isCancelled();
        assertThat(bean.isTerminated()).isTrue();
    }

    @Test
    void micrometerReadsTheStatistics() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        Tags tags = Tags.of("name", "timeouts");
        Gauge.builder("executor.queued", scheduler, TimerScheduler::pending)
                .tags(tags)
                .register(registry);
        Gauge.builder("executor.active", scheduler, s -> s.statistics().active())
                .tags(tags)
                .register(registry);
        FunctionCounter.builder("executor.completed", scheduler, s ->
                        (double) s.statistics().completed())
                .tags(tags)
                .register(registry);
        FunctionTimer.builder(
                        "executor.lateness",
                        scheduler,
                        s -> s.statistics().completed(),
                        s -> (double) s.statistics().totalLateness().toNanos(),
                        NANOSECONDS)
                .tags(tags)
                .register(registry);

        scheduler.schedule(() -> {}, 1, HOURS);
        scheduler.execute(() -> {});
        Future<List<Double>> seenByATask = scheduler.submit(() -> List.of(
                registry.get("executor.queued").gauge().value(),
                registry.get("executor.active").gauge().value(),
                registry.get("executor.completed").functionCounter().count()));
        assertThat(seenByATask.get()).containsExactly(1.0, 1.0, 1.0);
        assertThat(registry.get("executor.lateness").functionTimer().totalTime(NANOSECONDS))
                .isPositive();
    }

    @Test
    void reactorTimesOutOnTheScheduler() {
        Scheduler timeouts = Schedulers.fromExecutorService(scheduler);
        Mono<String> answer = Mono.<String>never().timeout(Duration.ofMillis(50), timeouts);

        assertThatThrownBy(answer::block).hasCauseInstanceOf(TimeoutException.class);
        assertThat(Mono.just("soon")
                        .delayElement(Duration.ofMillis(1), timeouts)
                        .timeout(Duration.ofHours(1), timeouts)
                        .block())
                .isEqualTo("soon");
        assertThat(scheduler.pending()).isZero();
    }

    @Test
    void grpcEndsACallAtItsDeadline() throws Exception {
        MethodDescriptor<String, String> method = MethodDescriptor.newBuilder(new NoBytes(), new NoBytes())
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName("Silent/Call")
                .build();
        Server server = InProcessServerBuilder.forName("service")
                .addService(ServerServiceDefinition.builder("Silent")
                        .addMethod(method, (call, headers) -> new ServerCall.Listener<String>() {})
                        .build())
                .build()
                .start();
        ManagedChannel channel = InProcessChannelBuilder.forName("service").build();
        try {
            assertThatThrownBy(() -> {
                        try (var context = io.grpc.Context.current().withDeadlineAfter(200, MILLISECONDS, scheduler)) {
                            context.call(() -> ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT, ""));
                        }
                    })
                    .hasMessageStartingWith("DEADLINE_EXCEEDED");
            assertThat(scheduler.statistics().totalLateness()).isPositive();
        } finally {
            channel.shutdownNow();
            server.shutdownNow();
        }
    }

    @Test
    void lettuceTimesOutOnTheTimer() throws Exception {
        NettyTimer timer = new NettyTimer();
        ClientResources resources = ClientResources.builder().timer(timer).build();
        RedisClient client = RedisClient.create(resources);
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            RedisURI uri = RedisURI.create(silent.getInetAddress().getHostAddress(), silent.getLocalPort());
            uri.setTimeout(Duration.ofSeconds(2));
            var connecting = client.connectAsync(StringCodec.UTF8, uri);
            while (timer.pendingTimeouts() == 0) {
                assertThat(connecting.toCompletableFuture()).isNotDone();
                Thread.onSpinWait();
            }
            assertThatThrownBy(connecting::get).rootCause().hasMessageContaining("timed out");
        } finally {
            client.shutdown();
            resources.shutdown().get();
            timer.stop();
        }
    }

    @Test
    void everyRecipeOfTheManualIsInThisFile() throws IOException {
        String source = Files.readString(Path.of("src/test/java/com/example/recipes/RecipesTest.java"))
                .replaceAll("\\s", "");
        List<String> recipes = Pattern.compile("(?s)```java recipe\\R(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/drop-ins.md")))
                .results()
                .map(block -> block.group(1).replaceAll("\\s", ""))
                .toList();
        assertThat(recipes).hasSize(5).allMatch(source::contains);
    }

    private static final class NoBytes implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String value) {
            return InputStream.nullInputStream();
        }

        @Override
        public String parse(InputStream stream) {
            return "";
        }
    }
}
