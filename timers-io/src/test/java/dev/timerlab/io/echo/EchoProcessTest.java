package dev.timerlab.io.echo;

import static dev.timerlab.io.echo.EchoServerTest.assertEchoes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Native;
import dev.timerlab.TimerQueues;
import dev.timerlab.io.Support;
import dev.timerlab.io.TimerFdWaiter;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the server as users do: from jars, in a JVM of its own with its own descriptors and signals. */
@EnabledOnOs(OS.LINUX)
class EchoProcessTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static String withoutJna;
    private static String withJna;

    private final List<Socket> clients = new ArrayList<>();
    private Process server;
    private BufferedReader output;

    @BeforeAll
    static void makeJars(@TempDir Path folder) throws URISyntaxException {
        withoutJna = jar(TimerQueues.class, folder) + ":" + jar(EchoServer.class, folder);
        withJna = withoutJna + ":" + jar(Native.class, folder);
    }

    @AfterEach
    void end() throws Exception {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
        closeClients();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void itNeedsNoJnaAndStopsCleanlyOnASignal(String signal) throws Exception {
        assumeTrue(signal.equals("TERM") || !sigintIgnored(), "a background job passes on an ignored SIGINT");
        launch(List.of(JAVA, "-cp", withoutJna, EchoServer.class.getName()));
        Socket client = connect(address());
        assertEchoes(client);
        stop(signal);
        assertThat(client.getInputStream().readAllBytes()).doesNotContain('x');
    }

    @Test
    void timerfdWithoutJnaSaysSo() throws Exception {
        assumeTrue(TimerFdWaiter.isSupported());
        launch(List.of(JAVA, "-cp", withoutJna, EchoServer.class.getName(), "--waiting", "timerfd"));
        assertThat(output.lines()).singleElement().asString().contains("timerfd needs JNA", "com/sun/jna");
        assertThat(server.waitFor()).isEqualTo(2);
    }

    @Test
    void timerfdWithoutJnasNativePartSaysSo() throws Exception {
        assumeTrue(TimerFdWaiter.isSupported());
        launch(List.of(
                JAVA, "-Djna.noclasspath=true", "-cp", withJna, EchoServer.class.getName(), "--waiting", "timerfd"));
        assertThat(output.lines()).last().asString().contains("timerfd needs JNA", "UnsatisfiedLinkError");
        assertThat(server.waitFor()).isEqualTo(2);
    }

    @Test
    void tenThousandConnectionsFitInASmallHeapOnTheModulePath() throws Exception {
        long limit = Support.unix().getMaxFileDescriptorCount();
        assumeTrue(limit >= 10_500, "10,000 connections need 10,500 descriptors, and the limit is " + limit);
        launch(List.of(
                JAVA,
                "-Xmx32m",
                "--enable-native-access=com.sun.jna",
                "-p",
                withJna,
                "-m",
                "dev.timerlab.io/" + EchoServer.class.getName(),
                "--loops",
                "2",
                "--waiting",
                TimerFdWaiter.isSupported() ? "timerfd" : "selector"));
        InetSocketAddress address = address();
        for (int i = 1; i <= 10_000; i++) {
            Socket client = connect(address);
            if (i % 100 == 0) {
                // Keeps within the smallest usual backlog.
                assertEchoes(client);
            }
        }
        for (Socket client : clients) {
            client.getOutputStream().write('x');
        }
        for (Socket client : clients) {
            EchoServerTest.assertEchoed(client);
        }
        stop("TERM");
    }

    @Test
    void outOfDescriptorsItSaysSoOnceAndRecovers() throws Exception {
        launch(List.of(
                "sh", "-c", "ulimit -n 40 && exec \"$@\"", "sh", JAVA, "-cp", withoutJna, EchoServer.class.getName()));
        InetSocketAddress address = address();
        for (int i = 0; i < 50; i++) {
            connect(address);
        }
        assertThat(output.readLine()).contains("cannot accept on");
        assertEchoes(clients.get(0));

        Socket waiting = clients.remove(49);
        closeClients();
        clients.add(waiting);
        assertEchoes(waiting);
        server.toHandle().destroy();
        assertThat(output.lines().filter(line -> !line.startsWith("\t") && !line.startsWith("Caused by")))
                .containsExactly("stopped");
    }

    private void launch(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command)).redirectErrorStream(true);
        builder.command().addAll(List.of("--port", "0", "--idle-ms", "3600000"));
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        server = builder.start();
        output = server.inputReader();
    }

    private InetSocketAddress address() throws IOException {
        String line = output.readLine();
        assertThat(line).startsWith("listening on 127.0.0.1:");
        return new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Integer.parseInt(line.substring(line.indexOf(':') + 1)));
    }

    private void stop(String signal) throws Exception {
        Process kill = new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + server.pid()).start();
        assertThat(kill.waitFor()).isZero();
        assertThat(output.lines()).containsExactly("stopped");
        assertThat(server.waitFor()).isZero();
    }

    private Socket connect(InetSocketAddress address) throws IOException {
        Socket client = Support.connect(address);
        clients.add(client);
        return client;
    }

    private void closeClients() throws IOException {
        for (Socket client : clients) {
            Support.reset(client);
        }
        clients.clear();
    }

    private static boolean sigintIgnored() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .anyMatch(line ->
                        line.startsWith("SigIgn:") && (Character.digit(line.charAt(line.length() - 1), 16) & 2) != 0);
    }

    private static String jar(Class<?> member, Path folder) throws URISyntaxException {
        Path source = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        if (!Files.isDirectory(source)) {
            return source.toString();
        }
        String jar = folder.resolve(member.getSimpleName() + ".jar").toString();
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "cf", jar, "-C", source.toString(), "."))
                .isZero();
        return jar;
    }
}
