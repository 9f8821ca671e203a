package dev.timerlab.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.asynchttpclient.AsyncCompletionHandlerBase;
import org.asynchttpclient.AsyncHttpClient;
import org.asynchttpclient.Dsl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real library keeps its timeouts in a NettyTimer. */
@Tag("netty-4.2")
@Timeout(60)
class AsyncHttpClientTest {
    private final NettyTimer timer = new NettyTimer(work -> new Thread(work, "the timer under test"));
    private HttpServer server;
    private AsyncHttpClient client;

    @BeforeEach
    void open() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/silent", exchange -> {});
        server.createContext("/prompt", exchange -> exchange.sendResponseHeaders(204, -1));
        server.start();
        client = Dsl.asyncHttpClient(Dsl.config()
                .setNettyTimer(timer)
                .setKeepAlive(false)
                .setCookieStore(null)
                .setShutdownQuietPeriod(Duration.ZERO));
    }

    @AfterEach
    void close() throws IOException {
        client.close();
        timer.stop();
        server.stop(0);
    }

    @Test
    void aRequestToASilentServerTimesOutOnTheTimersThread() throws Exception {
        CompletableFuture<String> failedOn = new CompletableFuture<>();
        long before = System.nanoTime();
        var response = client.prepareGet(url("/silent"))
                .setRequestTimeout(Duration.ofMillis(300))
                .execute(new AsyncCompletionHandlerBase() {
                    @Override
                    public void onThrowable(Throwable failure) {
                        failedOn.complete(Thread.currentThread().getName());
                    }
                });
        assertThatThrownBy(response::get).hasCauseInstanceOf(TimeoutException.class);
        assertThat(Duration.ofNanos(System.nanoTime() - before)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
        assertThat(failedOn.get()).isEqualTo("the timer under test");
    }

    @Test
    void anAnsweredRequestCancelsItsTimeouts() throws Exception {
        long before = timer.pendingTimeouts();
        for (int i = 0; i < 20; i++) {
            assertThat(client.prepareGet(url("/prompt")).execute().get().getStatusCode())
                    .isEqualTo(204);
        }
        assertThat(timer.pendingTimeouts()).isEqualTo(before);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }
}
