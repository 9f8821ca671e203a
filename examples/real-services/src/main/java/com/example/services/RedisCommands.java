package com.example.services;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lettuce with a timeout of one second on every command. Requests arrive at random, and each pipelines a few reads and
 * writes, as a page that is put together from a cache does. It prints how many commands were sent.
 *
 * <p>Arguments: the seconds to run, and the port of a Redis server on the loopback interface.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Only the commands' timeouts are of interest.
public final class RedisCommands {
    private static final double MEAN_GAP_NANOS = 4e6;
    private static final double MEAN_COMMANDS = 12;
    private static final double WRITE_SHARE = 0.1;
    private static final int KEYS = 10_000;
    private static final long KEY_SECONDS = 60;

    private RedisCommands() {}

    public static void main(String[] arguments) {
        RedisClient client = RedisClient.create(RedisURI.create("127.0.0.1", Integer.parseInt(arguments[1])));
        client.setOptions(ClientOptions.builder()
                .timeoutOptions(TimeoutOptions.enabled(Duration.ofSeconds(1)))
                .build());
        RedisAsyncCommands<String, String> redis = client.connect().async();
        SplittableRandom random = new SplittableRandom(1);
        long sent = 0;
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        while (System.nanoTime() - end < 0) {
            LockSupport.parkNanos((long) (MEAN_GAP_NANOS * random.nextExponential()));
            for (long left = 1 + (long) (MEAN_COMMANDS * random.nextExponential()); left > 0; left--, sent++) {
                String key = "timerlab-example:" + random.nextInt(KEYS);
                if (random.nextDouble() < WRITE_SHARE) {
                    redis.setex(key, KEY_SECONDS, "value");
                } else {
                    redis.get(key);
                }
            }
        }
        client.shutdown();
        System.out.println(sent);
    }
}
