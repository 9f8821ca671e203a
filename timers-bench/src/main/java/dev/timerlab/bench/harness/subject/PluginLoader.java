package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueue;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Looks in the JDK, then in the plugin, then in the tool, so that a plugin runs on the libraries that it bundles. Only
 * {@link TimerQueue} is always the tool's: a second copy would be another type.
 */
final class PluginLoader extends URLClassLoader {
    PluginLoader(URL jar) {
        super(new URL[] {jar}, getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals(TimerQueue.class.getName())) {
            return TimerQueue.class;
        }
        try {
            return super.loadClass(name, resolve);
        } catch (ClassNotFoundException notBundled) {
            return PluginLoader.class.getClassLoader().loadClass(name);
        }
    }
}
