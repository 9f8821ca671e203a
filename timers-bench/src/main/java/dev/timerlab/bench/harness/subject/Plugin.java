package dev.timerlab.bench.harness.subject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A user's jar of queues. Only {@link #create} runs its code, and any defect is a {@link BadInputException}. */
public final class Plugin {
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

    /** Lists the public, concrete queues with a public no-argument constructor, except copies of the library's. */
    public List<String> queues() {
        List<String> queues = new ArrayList<>();
        List<BadInputException> unloadable = new ArrayList<>();
        for (String name : classes) {
            try {
                if (!isLibraryQueue(name) && defect(load(name)).isEmpty()) {
                    queues.add(name);
                }
            } catch (BadInputException problem) {
                // A bundled library often has classes that need optional dependencies. Only a queue must load.
                if (namesTheInterface(name)) {
                    throw problem;
                }
                unloadable.add(problem);
            }
        }
        if (queues.isEmpty() && !unloadable.isEmpty()) {
            throw unloadable.get(0);
        }
        return List.copyOf(queues);
    }

    /** The class of a usable queue, by its full name or, where only one class has it, its simple name. */
    public Class<?> queueClass(String className) {
        Class<?> type = load(binaryName(className));
        defect(type).ifPresent(defect -> {
            throw new BadInputException(type.getName() + " in " + jar + " " + defect);
        });
        return type;
    }

    /** Makes a queue. If its constructor throws, that is the cause of an {@link IllegalStateException}. */
    @SuppressWarnings("unchecked") // A queue never looks at its payloads.
    public <T> TimerQueue<T> create(String className) {
        try {
            return (TimerQueue<T>) queueClass(className).getConstructor().newInstance();
        } catch (InvocationTargetException problem) {
            rejectIfUnlinked(className, problem.getTargetException());
            throw new IllegalStateException(
                    "the constructor of " + className + " threw " + problem.getTargetException(),
                    problem.getTargetException());
        } catch (ReflectiveOperationException problem) {
            throw new BadInputException("cannot create " + className + " from " + jar + ": " + problem, problem);
        } catch (LinkageError problem) {
            rejectIfUnlinked(className, problem);
            throw problem;
        }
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

    private String binaryName(String name) {
        if (classes.contains(name)) {
            return name;
        }
        List<String> matches = classes.stream()
                .filter(each -> ("." + each).replace('$', '.').endsWith("." + name.replace('$', '.')))
                .toList();
        if (matches.size() > 1) {
            throw new BadInputException("'" + name + "' could be " + String.join(" or ", matches));
        }
        if (matches.isEmpty()) {
            List<String> queues = queues();
            throw new BadInputException("no class '" + name + "' in " + jar
                    + (queues.isEmpty() ? ", which has no queue" : "; choose from " + String.join(", ", queues)));
        }
        return matches.get(0);
    }

    private Class<?> load(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (TimerQueue.class.isAssignableFrom(type)) {
                var unused = type.getConstructors(); // This links the class.
            }
            return type;
        } catch (ClassNotFoundException | LinkageError | SecurityException problem) {
            throw unloadable(name, problem);
        }
    }

    private boolean namesTheInterface(String className) {
        try (InputStream in = loader.getResourceAsStream(file(className))) {
            return in != null && new String(in.readAllBytes(), ISO_8859_1).contains("dev/timerlab/TimerQueue");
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

    private static Optional<String> defect(Class<?> type) {
        if (!TimerQueue.class.isAssignableFrom(type)) {
            return Optional.of("does not implement " + TimerQueue.class.getName());
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            return Optional.of("is abstract");
        }
        if (!Modifier.isPublic(type.getModifiers())) {
            return Optional.of("is not public");
        }
        return Arrays.stream(type.getConstructors()).anyMatch(each -> each.getParameterCount() == 0)
                ? Optional.empty()
                : Optional.of("has no public constructor without arguments");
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
