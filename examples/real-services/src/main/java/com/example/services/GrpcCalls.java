package com.example.services;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * A gRPC server and its client, with a deadline of two seconds on every call. The client keeps a number of calls in
 * flight, and the server answers each after a log-normal time. It prints the calls that ended in each second.
 *
 * <p>Arguments: the seconds to run, the calls in flight, and the median milliseconds to an answer.
 */
public final class GrpcCalls {
    private static final long DEADLINE_SECONDS = 2;
    private static final String SERVICE = "Echo";

    private static final MethodDescriptor<byte[], byte[]> ECHO = MethodDescriptor.newBuilder(new Bytes(), new Bytes())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName(SERVICE + "/Echo")
            .build();

    private final double medianNanos;
    /** The agent does not record a DelayQueue, so the traces have only gRPC's own timers. */
    private final DelayQueue<Reply> replies = new DelayQueue<>();

    private final LongAdder ended = new LongAdder();

    private GrpcCalls(long medianMillis) {
        medianNanos = (double) MILLISECONDS.toNanos(medianMillis);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        GrpcCalls calls = new GrpcCalls(Long.parseLong(arguments[2]));
        ManagedChannel channel = connect(calls.serve());
        for (int call = Integer.parseInt(arguments[1]); call > 0; call--) {
            calls.call(channel);
        }
        for (int second = Integer.parseInt(arguments[0]); second > 0; second--) {
            calls.sendRepliesForASecond();
            System.out.println(calls.ended.sumThenReset());
        }
        System.exit(0);
    }

    private SocketAddress serve() throws IOException {
        EventLoopGroup loop = loop("server");
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .bossEventLoopGroup(loop)
                .workerEventLoopGroup(loop)
                .channelType(NioServerSocketChannel.class)
                .directExecutor()
                .addService(ServerServiceDefinition.builder(SERVICE)
                        .addMethod(ECHO, ServerCalls.asyncUnaryCall(this::answer))
                        .build())
                .build()
                .start()
                .getListenSockets()
                .get(0);
    }

    private static ManagedChannel connect(SocketAddress server) {
        return NettyChannelBuilder.forAddress(server)
                .eventLoopGroup(loop("client"))
                .channelType(NioSocketChannel.class)
                .directExecutor()
                .usePlaintext()
                .build();
    }

    private static EventLoopGroup loop(String name) {
        return new NioEventLoopGroup(1, new DefaultThreadFactory(name));
    }

    private void answer(byte[] request, StreamObserver<byte[]> response) {
        // Without a handler, answering a call whose deadline has passed throws.
        ((ServerCallStreamObserver<byte[]>) response).setOnCancelHandler(() -> {});
        long delay = (long) (medianNanos * Math.exp(ThreadLocalRandom.current().nextGaussian()));
        Runnable send = () -> {
            response.onNext(request);
            response.onCompleted();
        };
        if (delay == 0) {
            send.run();
        } else {
            replies.add(new Reply(System.nanoTime() + delay, send));
        }
    }

    private void sendRepliesForASecond() throws InterruptedException {
        long end = System.nanoTime() + SECONDS.toNanos(1);
        for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
            Reply due = replies.poll(left, NANOSECONDS);
            if (due != null) {
                due.send().run();
            }
        }
    }

    /** Makes a call, and another whenever one ends. */
    private void call(ManagedChannel channel) {
        CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(DEADLINE_SECONDS, SECONDS);
        ClientCalls.asyncUnaryCall(channel.newCall(ECHO, options), new byte[64], new StreamObserver<>() {
            @Override
            public void onNext(byte[] answer) {}

            @Override
            public void onError(Throwable deadlineExceeded) {
                onCompleted();
            }

            @Override
            public void onCompleted() {
                ended.increment();
                call(channel);
            }
        });
    }

    private record Reply(long due, Runnable send) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(due - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(due - ((Reply) other).due);
        }
    }

    private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] message) {
            return new ByteArrayInputStream(message);
        }

        @Override
        public byte[] parse(InputStream message) {
            try {
                return message.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
