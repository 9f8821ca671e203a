package com.example.services;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * A Netty HTTP server that closes idle connections, and has a read timeout while a request's body is due. Its clients think
 * between requests, send their bodies a little late, and now and then fall silent. It prints how many requests were served.
 *
 * <p>Arguments: the seconds to run, and the number of connections.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or connection ends in channelInactive.
public final class HttpConnections {
    private static final long IDLE_MILLIS = 5_000;
    private static final long READ_MILLIS = 1_000;
    private static final double THINK_MICROS = 500_000;
    private static final double BODY_MICROS = 20_000;
    private static final double SILENT_SHARE = 0.01;
    private static final double CLOSING_SHARE = 0.02;
    private static final int BODY_BYTES = 64;

    private static final LongAdder SERVED = new LongAdder();

    private HttpConnections() {}

    public static void main(String[] arguments) throws InterruptedException {
        SocketAddress server = new ServerBootstrap()
                .group(loop("server"))
                .channel(NioServerSocketChannel.class)
                .childHandler(pipeline(() -> List.of(
                        new IdleStateHandler(0, 0, IDLE_MILLIS, MILLISECONDS), new HttpServerCodec(), new Responder())))
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel()
                .localAddress();
        Bootstrap clients = new Bootstrap()
                .group(loop("client"))
                .channel(NioSocketChannel.class)
                .remoteAddress(server);
        clients.handler(pipeline(() -> List.of(new HttpClientCodec(), new Client(clients))));
        for (int connection = Integer.parseInt(arguments[1]); connection > 0; connection--) {
            clients.connect().sync();
        }
        TimeUnit.SECONDS.sleep(Long.parseLong(arguments[0]));
        System.out.println(SERVED.sum());
        System.exit(0);
    }

    private static EventLoopGroup loop(String name) {
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name), NioIoHandler.newFactory());
    }

    private static ChannelHandler pipeline(Supplier<List<ChannelHandler>> handlers) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                handlers.get().forEach(channel.pipeline()::addLast);
            }
        };
    }

    private static final class Responder extends SimpleChannelInboundHandler<HttpObject> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
            if (part instanceof HttpRequest) {
                context.pipeline().addFirst(new ReadTimeoutHandler(READ_MILLIS, MILLISECONDS));
            }
            if (part instanceof LastHttpContent) {
                context.pipeline().remove(ReadTimeoutHandler.class);
                FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
                HttpUtil.setContentLength(response, 0);
                context.writeAndFlush(response);
                SERVED.increment();
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent) {
                context.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable readTimeout) {
            context.close();
        }
    }

    private static final class Client extends SimpleChannelInboundHandler<LastHttpContent> {
        private final Bootstrap clients;

        Client(Bootstrap clients) {
            this.clients = clients;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            later(context, THINK_MICROS, () -> request(context));
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, LastHttpContent response) {
            if (ThreadLocalRandom.current().nextDouble() < CLOSING_SHARE) {
                context.close();
            } else {
                channelActive(context);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            clients.connect();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable closedByServer) {
            context.close();
        }

        private static void request(ChannelHandlerContext context) {
            HttpRequest head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
            HttpUtil.setContentLength(head, BODY_BYTES);
            context.writeAndFlush(head);
            later(
                    context,
                    BODY_MICROS,
                    () -> context.writeAndFlush(
                            new DefaultLastHttpContent(Unpooled.wrappedBuffer(new byte[BODY_BYTES]))));
        }

        /** Takes a step after an exponential time, or never. */
        private static void later(ChannelHandlerContext context, double meanMicros, Runnable step) {
            ThreadLocalRandom random = ThreadLocalRandom.current();
            if (random.nextDouble() >= SILENT_SHARE) {
                context.executor().schedule(step, (long) (meanMicros * random.nextExponential()), MICROSECONDS);
            }
        }
    }
}
