package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.SampleRuns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Opens a lone copy of the page in headless Chromium. It runs only in the Maven profile {@code browser}. */
class PageBrowserTest {
    private static ChromeDriver browser;
    private static Path page;

    @BeforeAll
    static void start(@TempDir Path dir) throws IOException {
        page = Files.copy(Report.write(SampleRuns.quick(), dir.resolve("run"), false), dir.resolve("alone.html"));
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void open() {
        browser.manage().window().setSize(new Dimension(1400, 1000));
        browser.get(page.toUri().toString());
    }

    @Test
    void showsEveryChartWithNoErrorOrRequest() {
        assertThat(browser.findElements(By.tagName("img")))
                .hasSize(25)
                .noneMatch(image -> "0".equals(image.getDomProperty("naturalWidth")));
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                        .map(LogEntry::getMessage)
                        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                        .flatMap(event -> Pattern.compile("\"url\":\"(?!data:)([^\"]+)")
                                .matcher(event)
                                .results())
                        .map(match -> match.group(1)))
                .containsOnly(page.toUri().toString());
    }

    @Test
    void sortsByNumberInBothDirections() {
        browser.findElement(By.cssSelector("#costs summary")).click();
        WebElement heading = browser.findElement(By.cssSelector("#costs th:nth-child(8) button"));

        heading.click();
        assertThat(column("costs", 8).map(Double::valueOf)).hasSize(63).isSorted();
        heading.click();
        assertThat(column("costs", 8).map(Double::valueOf)).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void filtersByWordsAndByMenu() {
        browser.findElement(By.cssSelector("#answers input")).sendKeys("HOLD");
        assertThat(column("answers", 1)).containsExactly("hold", "hold");

        browser.findElement(By.cssSelector("#answers option[value='1,000']")).click();
        assertThat(column("answers", 2)).containsExactly("1,000");
        assertThat(browser.findElement(By.cssSelector("#answers output")).getText())
                .isEqualTo("1 of 7 rows");
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 1400})
    void neitherThePageNorTheAnswersScrollSideways(int width) {
        browser.manage().window().setSize(new Dimension(width, 1000));

        assertThat(browser.findElements(By.cssSelector("html, #answers .scroll")))
                .allSatisfy(box ->
                        assertThat(box.getDomProperty("scrollWidth")).isEqualTo(box.getDomProperty("clientWidth")));
    }

    private static Stream<String> column(String table, int position) {
        return browser
                .findElements(By.cssSelector("#" + table + " tr:not([hidden]) td:nth-child(" + position + ")"))
                .stream()
                .map(cell -> cell.getDomProperty("textContent"));
    }

    private static File onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("install " + names[0] + " and put it on the PATH"));
    }
}
