package dev.timerlab.bench.harness.subject;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Predicate;

/**
 * Loads queues from outside the tool, in preference to the tool's own classes of the same name. The interfaces that a
 * plugin implements always come from the tool, because a second copy would be a different type.
 */
final class PluginLoader extends URLClassLoader {
    private static final ClassLoader TOOL = PluginLoader.class.getClassLoader();

    private final Predicate<String> external;
    private final boolean toolFillsGaps;

    private PluginLoader(URL source, Predicate<String> external, boolean toolFillsGaps) {
        super(new URL[] {source}, getPlatformClassLoader());
        this.external = external;
        this.toolFillsGaps = toolFillsGaps;
    }

    /** Looks in the JDK, then in the jar, then in the tool, so that a plugin runs on the libraries that it bundles. */
    static PluginLoader preferring(URL jar) {
        return new PluginLoader(
                jar,
                name -> Plugin.KINDS.stream().noneMatch(kind -> (name + "$").startsWith(kind.getName() + "$")),
                true);
    }

    /** Takes the given classes from the source and nowhere else, and all others from the tool. */
    static PluginLoader only(URL source, Predicate<String> classes) {
        return new PluginLoader(source, classes, false);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!external.test(name)) {
            return TOOL.loadClass(name);
        }
        try {
            return super.loadClass(name, resolve);
        } catch (ClassNotFoundException missing) {
            if (toolFillsGaps) {
                return TOOL.loadClass(name);
            }
            throw missing;
        }
    }
}
