package dev.timerlab.bench.cli;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.netty.NettyTimer;
import io.netty.util.HashedWheelTimer;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.server.util.timer.SystemTimer;

/** The programs that the tests of the agent record. */
@SuppressWarnings("FutureReturnValueIgnored")
final class RecordedProgram {
    static final int STATUS = 7;
    static final int FLOOD = 1_000_000;

    static final int SLEEPERS = 1_000;
    static final long BLOCKED_MILLIS = 400;

    private static final int RACES = 2_000;
    private static final int RUNS = 5;

    private static final AtomicInteger FIRED = new AtomicInteger();

    /** Sets a timer, and returns what cancels it. */
    private interface Service {
        Runnable set(Runnable task, long millis);
    }

    private RecordedProgram() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "every-service" -> useEveryService();
            case "many-services" -> useManyServices();
            case "flood" -> flood();
            case "troubles" -> troubleEveryService();
            case "bypass" -> bypass();
            case "virtual-threads" -> sleepOnVirtualThreads();
            case "other-libraries" -> {
                Class.forName("old.util.concurrent.ScheduledFutureTask");
                Class.forName("com.github.benmanes.caffeine.cache.TimerWheel");
                new ScheduledThreadPoolExecutor(1).schedule(() -> {}, 1, HOURS);
            }
            default -> runUntilInputEnds();
        }
        System.exit(STATUS);
    }

    /** Prints a line for each service: the start of its trace's name, and how many tasks it ran. */
    private static void useEveryService() throws Exception {
        use(
                "ScheduledThreadPoolExecutor",
                new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory("plain, \"pool\"")));
        use("RecordedProgram_Decorating", new Decorating());
        use("DefaultEventExecutor", new DefaultEventExecutor());
        use("TimerScheduler", TimerScheduler.create());
        if ((Object) new ForkJoinPool(1) instanceof ScheduledExecutorService pool) {
            use("ForkJoinPool", pool);
        }
        for (io.netty.util.Timer timer :
                List.of(new HashedWheelTimer(new DefaultThreadFactory("wheel"), 1, MILLISECONDS), new NettyTimer())) {
            race(
                    timer.getClass().getSimpleName(),
                    (task, millis) -> timer.newTimeout(timeout -> task.run(), millis, MILLISECONDS)::cancel);
        }
        TimerLoop loop = TimerLoop.builder().build().start();
        race("TimerLoop", (task, millis) -> {
            LoopTimer timer = loop.schedule(task, 1, HOURS);
            timer.reset(millis, MILLISECONDS);
            return timer::cancel;
        });
        useUtilTimer();
        race("SystemTimer", on(startKafka()));
        new CompletableFuture<>().orTimeout(1, HOURS).complete("in time");
        new CompletableFuture<>().completeOnTimeout("late", 1, MILLISECONDS).join();
        System.out.println((Runtime.version().feature() >= 25 ? "ForkJoinPool" : "ScheduledThreadPoolExecutor") + " 1");
    }

    private static void use(String name, ScheduledExecutorService scheduler) throws Exception {
        var periodic = scheduler.scheduleAtFixedRate(
                () -> Integer.parseInt(FIRED.incrementAndGet() == RUNS ? "the last run" : "0"), 1, 1, MILLISECONDS);
        while (!periodic.isDone()) {
            Thread.sleep(1);
        }
        race(name, (task, millis) -> {
            var future = scheduler.schedule(task, millis, MILLISECONDS);
            return () -> future.cancel(false);
        });
    }

    /** Cancels timers at about the moment that they fire, and leaves one pending. Each service has a single thread. */
    private static void race(String name, Service service) throws InterruptedException {
        service.set(() -> {}, HOURS.toMillis(1));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < RACES; i++) {
            Runnable cancel = service.set(FIRED::incrementAndGet, i % 10 == 0 ? 1 : 0);
            for (long end = System.nanoTime() + random.nextInt(40_000); System.nanoTime() < end; ) {
                Thread.onSpinWait();
            }
            if (i % 4 != 0) {
                cancel.run();
            }
        }
        CountDownLatch last = new CountDownLatch(1);
        service.set(last::countDown, 50);
        last.await();
        System.out.println(name + " " + (FIRED.getAndSet(0) + 1));
    }

    /** Prints a line for each service: its class, and whether a periodic task died there. */
    private static void troubleEveryService() throws Exception {
        List<ScheduledExecutorService> schedulers = new ArrayList<>(
                List.of(new ScheduledThreadPoolExecutor(1), new DefaultEventExecutor(), TimerScheduler.create()));
        if ((Object) new ForkJoinPool(1) instanceof ScheduledExecutorService pool) {
            schedulers.add(pool);
        }
        for (ScheduledExecutorService scheduler : schedulers) {
            Future<?> dying = scheduler.scheduleAtFixedRate(() -> Integer.parseInt("x"), 1, 1, MILLISECONDS);
            while (!dying.isDone()) {
                Thread.sleep(1);
            }
            block(scheduler, true, (task, millis) -> {
                scheduler.schedule(task, millis, MILLISECONDS);
                return task;
            });
        }
        HashedWheelTimer wheel = new HashedWheelTimer(1, MILLISECONDS);
        block(wheel, false, (task, millis) -> wheel.newTimeout(timeout -> task.run(), millis, MILLISECONDS)::cancel);
        SystemTimer kafka = startKafka();
        block(kafka, false, on(kafka));
        Timer timer = new Timer("util");
        block(timer, true, on(timer));
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        thread.complete(Thread.currentThread());
                        throw new IllegalStateException("this ends the timer's thread");
                    }
                },
                1,
                1);
        thread.get().join();
    }

    /** The second timer is set once the first has begun to block the thread. */
    private static void block(Object instance, boolean hasDeath, Service service) throws InterruptedException {
        Semaphore steps = new Semaphore(0);
        Semaphore secondIsSet = new Semaphore(0);
        service.set(
                () -> {
                    steps.release();
                    secondIsSet.acquireUninterruptibly();
                    for (long end = System.nanoTime() + BLOCKED_MILLIS * 1_000_000; System.nanoTime() <= end; ) {
                        LockSupport.parkNanos(1_000_000);
                    }
                },
                5);
        steps.acquire();
        service.set(steps::release, 5);
        secondIsSet.release();
        steps.acquire();
        System.out.println(instance.getClass().getSimpleName() + " " + hasDeath);
    }

    /** Three executors each run ten timers, and lose others in ways that their own tasks never hear of. */
    private static void bypass() throws Exception {
        for (ScheduledThreadPoolExecutor executor : List.of(
                new BypassingExecutor(true), new BypassingExecutor(false), new ScheduledThreadPoolExecutor(1))) {
            executor.schedule(() -> {}, 1, HOURS);
            executor.getQueue().clear();
            executor.remove((Runnable) executor.schedule(() -> {}, 1, HOURS));
            executor.schedule(() -> {}, 1, HOURS).cancel(false);
            executor.purge();
            for (int i = 0; i < 10; i++) {
                executor.schedule(() -> {}, 1, MILLISECONDS).get();
            }
        }
    }

    /** The tests are compiled for JDK 17, which has no virtual threads. */
    private static void sleepOnVirtualThreads() throws Exception {
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        threads.invokeAll(Collections.nCopies(SLEEPERS, () -> {
            Thread.sleep(200);
            return 0;
        }));
    }

    private static void useUtilTimer() throws InterruptedException {
        Timer timer = new Timer("util");
        CountDownLatch runs = new CountDownLatch(RUNS);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        if (FIRED.incrementAndGet() == RUNS) {
                            cancel();
                        }
                        runs.countDown();
                    }
                },
                1,
                1);
        runs.await();
        race("Timer", on(timer));
    }

    private static Service on(Timer timer) {
        return (task, millis) -> {
            TimerTask wrapped = new TimerTask() {
                @Override
                public void run() {
                    task.run();
                }
            };
            timer.schedule(wrapped, millis);
            return wrapped::cancel;
        };
    }

    private static SystemTimer startKafka() {
        SystemTimer timer = new SystemTimer("kafka");
        Executors.newSingleThreadExecutor().submit(() -> {
            while (true) {
                timer.advanceClock(200);
            }
        });
        return timer;
    }

    private static Service on(SystemTimer timer) {
        return (task, millis) -> {
            var wrapped = new org.apache.kafka.server.util.timer.TimerTask(millis) {
                @Override
                public void run() {
                    task.run();
                }
            };
            timer.add(wrapped);
            return wrapped::cancel;
        };
    }

    /** Ends only if the agent lets go of a finished service and its task. */
    private static void useManyServices() throws Exception {
        List<WeakReference<?>> references = new ArrayList<>();
        for (int i = 0; i < 1100; i++) {
            references.addAll(useAndShutDown());
        }
        while (references.stream().anyMatch(reference -> reference.get() != null)) {
            System.gc();
            Thread.sleep(20);
        }
    }

    private static List<WeakReference<?>> useAndShutDown() throws InterruptedException {
        ScheduledExecutorService scheduler = new ScheduledThreadPoolExecutor(1);
        Object task = scheduler.schedule(() -> {}, 1, HOURS);
        scheduler.shutdownNow();
        scheduler.awaitTermination(1, HOURS);
        return List.of(new WeakReference<>(scheduler), new WeakReference<>(task));
    }

    private static void flood() {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
        executor.setRemoveOnCancelPolicy(true);
        executor.schedule(() -> {}, 1, HOURS);
        for (int i = 0; i < FLOOD; i++) {
            executor.schedule(() -> {}, 2, HOURS).cancel(false);
        }
    }

    private static void runUntilInputEnds() throws Exception {
        new ScheduledThreadPoolExecutor(1).scheduleAtFixedRate(() -> {}, 0, 5, MILLISECONDS);
        new DefaultEventExecutor().scheduleAtFixedRate(() -> {}, 0, 5, MILLISECONDS);
        System.out.println("started");
        System.in.readAllBytes();
    }

    /** An executor whose queue holds other objects than the tasks that it made. */
    private static final class Decorating extends ScheduledThreadPoolExecutor {
        Decorating() {
            super(1);
        }

        @Override
        @SuppressWarnings("unchecked")
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
            Class<?>[] type = {RunnableScheduledFuture.class};
            return (RunnableScheduledFuture<V>) Proxy.newProxyInstance(
                    getClass().getClassLoader(), type, (proxy, method, arguments) -> method.invoke(task, arguments));
        }
    }
}
