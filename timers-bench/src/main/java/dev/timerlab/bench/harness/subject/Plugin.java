package dev.timerlab.bench.harness.subject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.PluginWorkload;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A user's jar of queues and workloads. This class runs none of its code, and any defect is a {@link BadInputException}. */
public final class Plugin {
    /** What a jar may bring. */
    static final List<Class<?>> KINDS = List.of(TimerQueue.class, PluginWorkload.class);

    /** How a class file names one of those, or a base class from the library. */
    private static final Pattern INTERFACE = Pattern.compile("dev/timerlab/(TimerQueue|queue/|bench/PluginWorkload)");

    private static final String CONSTRUCTOR =
            "public constructor without arguments, or one that takes a Map<String, String>";

    private final Path jar;
    private final String digest;
    private final List<String> classes;
    private final ClassLoader loader;

    private Plugin(Path jar, List<String> classes) throws IOException {
        this.jar = jar;
        this.classes = classes;
        this.digest = sha256(jar);
        this.loader = PluginLoader.preferring(jar.toUri().toURL());
    }

    public static Plugin open(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new BadInputException(jar + (Files.exists(jar) ? " is not a jar file" : ": no such file"));
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return new Plugin(
                    jar,
                    zip.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.contains("-"))
                            .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                            .sorted()
                            .toList());
        } catch (ZipException problem) {
            throw new BadInputException(jar + " is not a jar file, or is damaged: " + problem.getMessage(), problem);
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + jar + ": " + problem.getMessage(), problem);
        }
    }

    public Path jar() {
        return jar;
    }

    /** The SHA-256 of the jar's bytes, in hexadecimal. */
    public String digest() {
        return digest;
    }

    /** Lists the public, concrete queues with a constructor that the tool can call, except copies of the library's. */
    public List<String> queues() {
        return usable(TimerQueue.class);
    }

    /** Lists the workloads in the same way. */
    public List<String> workloads() {
        return usable(PluginWorkload.class);
    }

    /** As {@link #queues}, but a jar without any is bad input. */
    public List<String> requireQueues() {
        List<String> queues = queues();
        if (queues.isEmpty()) {
            throw new BadInputException(jar + " has no public class that implements " + TimerQueue.class.getName()
                    + " and has a " + CONSTRUCTOR);
        }
        return queues;
    }

    /**
     * Finds a usable queue by its class's full name or, where only one class has it, its simple name. Settings may follow,
     * as in {@code MyQueue[arity=4]}.
     */
    public PluginClass queue(String name) {
        return find(name, TimerQueue.class);
    }

    /** Finds a workload in the same way. */
    public PluginClass workload(String name) {
        return find(name, PluginWorkload.class);
    }

    /** Whether a name without settings is that of any class in the jar. */
    public boolean hasClass(String name) {
        return !matches(name).isEmpty();
    }

    /**
     * Reports an error as bad input if it means that a class is missing or too new. Classes are linked at their first
     * use, so that can show in any call of a queue.
     */
    public void rejectIfUnlinked(String className, Throwable thrown) {
        if (thrown instanceof UnsupportedClassVersionError || thrown.getCause() instanceof ClassNotFoundException) {
            throw unloadable(className, thrown);
        }
    }

    private List<String> usable(Class<?> kind) {
        List<String> usable = new ArrayList<>();
        List<BadInputException> unloadable = new ArrayList<>();
        boolean hasAny = false;
        for (String name : classes) {
            try {
                if (!isLibraryQueue(name)) {
                    Class<?> type = load(name);
                    hasAny |= KINDS.stream().anyMatch(each -> defect(type, each).isEmpty());
                    if (defect(type, kind).isEmpty()) {
                        usable.add(name);
                    }
                }
            } catch (BadInputException problem) {
                // A bundled library often has classes that need optional dependencies. Only the plugin's own must load.
                if (namesAnInterface(name)) {
                    throw problem;
                }
                unloadable.add(problem);
            }
        }
        if (!hasAny && !unloadable.isEmpty()) {
            throw unloadable.get(0);
        }
        return List.copyOf(usable);
    }

    private PluginClass find(String name, Class<?> kind) {
        Variant variant = Settings.split(name);
        List<String> matches = matches(variant.base());
        if (matches.size() > 1) {
            throw new BadInputException("'" + variant.base() + "' could be " + String.join(" or ", matches));
        }
        if (matches.isEmpty()) {
            List<String> usable = usable(kind);
            throw new BadInputException("no class '" + variant.base() + "' in " + jar
                    + (usable.isEmpty()
                            ? ", which has no " + kind.getSimpleName()
                            : "; choose from " + String.join(", ", usable)));
        }
        Class<?> type = load(matches.get(0));
        defect(type, kind).ifPresent(defect -> {
            throw new BadInputException(type.getName() + " in " + jar + " " + defect);
        });
        return new PluginClass(this, type, variant.settings());
    }

    private List<String> matches(String name) {
        return classes.contains(name)
                ? List.of(name)
                : classes.stream().filter(each -> isNamed(each, name)).toList();
    }

    /** Whether a name is a class's full name, or the end of it. */
    public static boolean isNamed(String className, String name) {
        return ("." + className).replace('$', '.').endsWith("." + name.replace('$', '.'));
    }

    private Class<?> load(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (KINDS.stream().anyMatch(kind -> kind.isAssignableFrom(type))) {
                var unused = type.getConstructors(); // This links the class.
            }
            return type;
        } catch (ClassNotFoundException | LinkageError | SecurityException problem) {
            throw unloadable(name, problem);
        }
    }

    private boolean namesAnInterface(String className) {
        try (InputStream in = loader.getResourceAsStream(file(className))) {
            return in != null
                    && INTERFACE
                            .matcher(new String(in.readAllBytes(), ISO_8859_1))
                            .find();
        } catch (IOException damaged) {
            return true;
        }
    }

    private BadInputException unloadable(String name, Throwable problem) {
        String why = problem.getCause() instanceof ClassNotFoundException missing
                ? "it needs the class " + missing.getMessage() + "; bundle its dependencies in the jar"
                : whyUnloadable(problem);
        return new BadInputException("cannot load " + name + " from " + jar + ": " + why, problem);
    }

    static String whyUnloadable(Throwable problem) {
        if (problem instanceof UnsupportedClassVersionError) {
            int java = Runtime.version().feature();
            return "it was compiled for a newer Java than " + java + "; compile it with --release " + java
                    + ", or set JAVA_HOME to a newer JDK";
        }
        return problem.toString();
    }

    private static Optional<String> defect(Class<?> type, Class<?> kind) {
        if (!kind.isAssignableFrom(type)) {
            return Optional.of("does not implement " + kind.getName());
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return Optional.of("is abstract");
        }
        if (!Modifier.isPublic(type.getModifiers())) {
            return Optional.of("is not public");
        }
        return PluginClass.canBeCreated(type) ? Optional.empty() : Optional.of("has no " + CONSTRUCTOR);
    }

    private static boolean isLibraryQueue(String name) {
        return name.startsWith("dev.timerlab.queue.") && TimerQueue.class.getResource("/" + file(name)) != null;
    }

    static String file(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static String sha256(Path file) throws IOException {
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(file), newSha256())) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        }
    }

    static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException problem) {
            throw new AssertionError("every JDK has SHA-256", problem);
        }
    }
}
