package com.example.services;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.DelayKt;
import kotlinx.coroutines.TimeoutKt;
import okio.AsyncTimeout;

/** Has one library fire {@link #FIRED} timers and cancel {@link #CANCELLED}, and then ends. */
final class LibraryTimers {
    static final int FIRED = 7;
    static final int CANCELLED = 11;

    private static final Duration SOON = Duration.ofMillis(50);
    private static final Duration NEVER = Duration.ofHours(1);

    private LibraryTimers() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "http" -> http();
            case "kotlin" -> kotlin();
            case "okio" -> okio();
            case "pekko" -> {
                var system = org.apache.pekko.actor.ActorSystem.create();
                actors((delay, task) -> system.scheduler().scheduleOnce(delay, task, system.dispatcher())::cancel);
            }
            default -> {
                var system = akka.actor.ActorSystem.create();
                actors((delay, task) -> system.scheduler().scheduleOnce(delay, task, system.dispatcher())::cancel);
            }
        }
        System.exit(0);
    }

    /** One server never answers, and the other answers at once. */
    private static void http() throws Exception {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        try (ServerSocket silent = new ServerSocket(0, 50, loopback)) {
            for (int i = 0; i < FIRED; i++) {
                try {
                    throw new AssertionError(get(client, silent.getLocalPort(), SOON));
                } catch (HttpTimeoutException expected) {
                    // The timer has fired.
                }
            }
        }
        var server = com.sun.net.httpserver.HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        server.start();
        for (int i = 0; i < CANCELLED; i++) {
            get(client, server.getAddress().getPort(), NEVER);
        }
    }

    private static HttpResponse<Void> get(HttpClient client, int port, Duration timeout) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port))
                .timeout(timeout)
                .build();
        return client.send(request, HttpResponse.BodyHandlers.discarding());
    }

    private static void kotlin() throws InterruptedException {
        for (int i = 0; i < FIRED; i++) {
            BuildersKt.runBlocking(
                    EmptyCoroutineContext.INSTANCE, (scope, rest) -> DelayKt.delay(SOON.toMillis(), rest));
        }
        for (int i = 0; i < CANCELLED; i++) {
            BuildersKt.<String>runBlocking(
                    EmptyCoroutineContext.INSTANCE,
                    (scope, rest) -> TimeoutKt.withTimeout(NEVER.toMillis(), (inner, next) -> "in time", rest));
        }
    }

    private static void okio() {
        Semaphore fired = new Semaphore(0);
        AsyncTimeout timeout = new AsyncTimeout() {
            @Override
            protected void timedOut() {
                fired.release();
            }
        };
        for (int i = 0; i < FIRED + CANCELLED; i++) {
            timeout.timeout((i < FIRED ? SOON : NEVER).toMillis(), MILLISECONDS);
            timeout.enter();
            fired.acquireUninterruptibly(i < FIRED ? 1 : 0);
            timeout.exit();
        }
    }

    /** The scheduler takes a delay and a task, and returns what cancels it. */
    private static void actors(BiFunction<Duration, Runnable, Runnable> scheduler) {
        Semaphore fired = new Semaphore(0);
        Stream.generate(() -> scheduler.apply(NEVER, () -> {}))
                .limit(CANCELLED)
                .toList()
                .forEach(Runnable::run);
        for (int i = 0; i < FIRED; i++) {
            Runnable unused = scheduler.apply(SOON, fired::release);
            fired.acquireUninterruptibly();
        }
    }
}
