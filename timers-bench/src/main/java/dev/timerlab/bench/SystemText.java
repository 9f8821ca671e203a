package dev.timerlab.bench;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Arguments and variables with the bytes that the system gave them. Java decodes these in the locale's encoding, which in a
 * container is often ASCII, and loses the rest. Linux still has the bytes, so here a byte {@code b} that would be lost is
 * kept as the character {@code U+DC00 + b}.
 */
public final class SystemText {
    private static final char LOST = '\uFFFD';
    private static final int KEPT = 0xDC00;
    private static final Charset NATIVE = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private SystemText() {}

    /** Takes the arguments of {@code main}. */
    public static String[] arguments(String[] decoded) {
        String[] exact = decoded.clone();
        for (int i = 0; i < exact.length; i++) {
            if (exact[i].indexOf(LOST) >= 0) {
                List<String> all = entries("cmdline");
                exact[i] = all.size() > exact.length ? all.get(all.size() - exact.length + i) : exact[i];
            }
        }
        return exact;
    }

    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .map(decoded -> isAscii(decoded)
                        ? decoded
                        : entries("environ").stream()
                                .filter(entry -> entry.startsWith(name + "="))
                                .map(entry -> entry.substring(name.length() + 1))
                                .findFirst()
                                .orElse(decoded));
    }

    public static boolean isAscii(String text) {
        return text.chars().allMatch(c -> c < 0x80);
    }

    public static byte[] bytes(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        text.codePoints()
                .forEach(c -> bytes.writeBytes(
                        isKept(c)
                                ? new byte[] {(byte) c}
                                : Character.toString(c).getBytes(NATIVE)));
        return bytes.toByteArray();
    }

    /** A URI is the only way to give a path its bytes directly. */
    public static Path path(String name) {
        if (name.codePoints().noneMatch(SystemText::isKept)) {
            return Path.of(name);
        }
        String folder = name.startsWith("/") ? "file://" : Path.of("").toUri().toString();
        return Path.of(URI.create(
                folder + HexFormat.of().withPrefix("%").formatHex(bytes(name)).replace("%2f", "/")));
    }

    private static boolean isKept(int c) {
        return c >= KEPT + 0x80 && c <= KEPT + 0xFF;
    }

    private static List<String> entries(String file) {
        try {
            StringBuilder text = new StringBuilder();
            for (byte b : Files.readAllBytes(Path.of("/proc/self", file))) {
                text.append((char) (b < 0 ? KEPT + Byte.toUnsignedInt(b) : b));
            }
            List<String> entries = List.of(text.toString().split("\0", -1));
            return entries.subList(0, entries.size() - 1);
        } catch (IOException notLinux) {
            return List.of();
        }
    }
}
