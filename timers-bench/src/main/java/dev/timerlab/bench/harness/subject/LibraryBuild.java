package dev.timerlab.bench.harness.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.queue.RadixWheel;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * The queues of another build of the library: a timers-core jar, a timerlab.jar or a folder of classes. Only the queues
 * and their registry come from that build, so two builds are measured by the same harness.
 */
final class LibraryBuild {
    private static final String REGISTRY = TimerQueues.class.getName();
    private static final String QUEUE_PACKAGE = "dev.timerlab.queue.";

    private final Path path;
    private final String digest;
    private final ClassLoader loader;

    private LibraryBuild(Path path, Path root) throws IOException {
        this.path = path;
        if (!Files.isRegularFile(root.resolve(Plugin.file(REGISTRY)))) {
            throw notABuild(path, "it has no class " + REGISTRY);
        }
        this.digest = digest(root);
        this.loader = PluginLoader.only(path.toUri().toURL(), LibraryBuild::isQueueClass);
    }

    static LibraryBuild open(Path path) {
        if (!Files.exists(path)) {
            throw new BadInputException(path + ": no such file or folder");
        }
        try {
            if (Files.isDirectory(path)) {
                return new LibraryBuild(path, path);
            }
            try (FileSystem jar = FileSystems.newFileSystem(path)) {
                return new LibraryBuild(path, jar.getPath("/"));
            }
        } catch (ZipException | ProviderNotFoundException notAJar) {
            throw notABuild(path, "it is not a jar file, or is damaged");
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + path + ": " + problem.getMessage(), problem);
        }
    }

    /** The SHA-256 of the queue classes, in hexadecimal. It is the same however the classes are packaged. */
    String digest() {
        return digest;
    }

    List<String> names() {
        List<?> names = (List<?>)
                call(() -> loader.loadClass(REGISTRY).getMethod("names").invoke(null));
        return names.stream().map(String::valueOf).toList();
    }

    /** Creates a queue with this build's own defaults. */
    <T> TimerQueue<T> create(String name) {
        return queue(() ->
                loader.loadClass(REGISTRY).getMethod("create", String.class).invoke(null, name));
    }

    /** Creates this build's version of one of the tool's wheels. */
    <T> TimerQueue<T> create(Class<?> wheel, Geometry geometry) {
        return queue(() -> loader.loadClass(wheel.getName())
                .getConstructor(int.class, long.class, int.class)
                .newInstance(0, geometry.tickNs(), geometry.slots()));
    }

    /** Creates this build's version of the default queue, with a tick. */
    <T> TimerQueue<T> createWithTick(long tickNs) {
        return queue(() -> {
            try {
                return loader.loadClass(RadixWheel.class.getName())
                        .getConstructor(int.class, long.class)
                        .newInstance(0, tickNs);
            } catch (NoSuchMethodException tooOld) {
                throw new BadInputException(
                        Subjects.DEFAULT + " takes no tick in the build " + path + "; leave the tick out", tooOld);
            }
        });
    }

    private interface ReflectiveCall {
        Object run() throws ReflectiveOperationException;
    }

    @SuppressWarnings("unchecked") // A new, empty queue suits any payload type.
    private <T> TimerQueue<T> queue(ReflectiveCall creation) {
        return (TimerQueue<T>) call(creation);
    }

    private Object call(ReflectiveCall call) {
        try {
            return call.run();
        } catch (ReflectiveOperationException | LinkageError problem) {
            Throwable cause =
                    problem instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : problem;
            throw new BadInputException(
                    "cannot load the queues of " + path + ": " + Plugin.whyUnloadable(cause), cause);
        }
    }

    private static boolean isQueueClass(String name) {
        return name.startsWith(QUEUE_PACKAGE) || name.equals(REGISTRY) || name.startsWith(REGISTRY + "$");
    }

    private static String digest(Path root) throws IOException {
        MessageDigest digest = Plugin.newSha256();
        try (Stream<Path> files = Files.walk(root.resolve("dev/timerlab"))) {
            for (Path file : files.sorted().toList()) {
                String name = root.relativize(file)
                        .toString()
                        .replace(root.getFileSystem().getSeparator(), ".");
                if (name.endsWith(".class") && isQueueClass(name.replaceFirst("\\.class$", ""))) {
                    digest.update(name.getBytes(UTF_8));
                    digest.update(Files.readAllBytes(file));
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static BadInputException notABuild(Path path, String why) {
        return new BadInputException(path + " is not a build of the library: " + why
                + "; give a timers-core jar, a timerlab.jar or a folder such as timers-core/target/classes");
    }
}
