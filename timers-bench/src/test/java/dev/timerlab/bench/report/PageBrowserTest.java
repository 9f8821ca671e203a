package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.SampleRuns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Opens a lone copy of the page in headless Chromium. It runs only in the Maven profile {@code browser}. */
class PageBrowserTest {
    private static final int DESKTOP = 1400;
    private static final int PHONE = 375;
    private static final int HEIGHT = 900;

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
        resize(DESKTOP);
        visit(page.toUri().toString());
    }

    @Test
    void showsEveryChartWithNoErrorOrRequest() {
        assertThat(shown("figure")).hasSize(1);
        openEverything();
        assertThat(shown("figure svg")).hasSize(26);
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                        .map(LogEntry::getMessage)
                        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                        .flatMap(event -> Pattern.compile("\"url\":\"(?!data:)([^\"]+)")
                                .matcher(event)
                                .results())
                        .map(match -> match.group(1).replaceAll("[?#].*", "")))
                .containsOnly(page.toUri().toString());
    }

    @Test
    void theRecommendationAndItsChartFitTheFirstScreen() {
        Rectangle chart = find("#answer figure").getRect();

        assertThat(column("decision", 1)).containsExactly("Exact timers", "Timers that may be a millisecond late");
        assertThat(find("#decision tbody tr").getText()).contains("Use radix-wheel", "TimerQueues.create()");
        assertThat(chart.y + chart.height).isLessThan(HEIGHT);
    }

    @Test
    void aWorkloadOpensWithItsSamplesPausesAndMemory() {
        find("#workload-hold > summary").click();

        assertThat(shown("#workload-hold figure svg"))
                .extracting(chart -> chart.getDomAttribute("aria-label").replaceAll(":.*", ""))
                .containsExactly("Cost against size", "Raw samples", "Pauses", "Memory");
    }

    @Test
    void theChooserRanksTheQueuesThatAreAllowedAndBuildsTheBest() {
        find("#chooser [name=workload] [value=hold]").click();
        find("#chooser [name=timers] [value='100,000']").click();
        assertThat(column("choice", 1)).hasSize(6).startsWith("radix-wheel").doesNotContain("hashed-wheel");
        assertThat(find("#choice code").getText()).endsWith("TimerQueue<Runnable> timers = TimerQueues.create();");

        find("#chooser [name=lateness] :last-child").click();
        assertThat(column("choice", 1)).hasSize(9).contains("hashed-wheel");
        assertThat(column("choice", 2).map(Double::valueOf)).isSorted();

        find("#chooser [name=workload] [value=nginx]").click();
        assertThat(find("#chooser [name=timers]").getText().strip()).isEqualTo("1,000");
    }

    @Test
    void backAReloadAndALinkAllShowTheAnswerToTheChoiceInTheMenus() {
        find("#chooser [name=workload] [value=request-timeout]").click();
        find("#chooser [name=timers] [value='100,000']").click();
        String exact = choice();
        find("#chooser [name=lateness] :last-child").click();
        find("#subjects-filter summary").click();
        find("#subjects-filter [value=skip-list]").click();
        String late = choice();
        String link = browser.getCurrentUrl();
        assertThat(late)
                .startsWith("request-timeout 100,000 G1, JDK 17.0.15 1048576: request-timeout at 100,000 timers")
                .contains("hashed-wheel");
        assertThat(exact).doesNotContain("hashed-wheel");

        browser.navigate().refresh();
        awaitPage();
        assertThat(choice()).isEqualTo(late);

        browser.get("about:blank");
        browser.navigate().back();
        awaitPage();
        assertThat(choice()).isEqualTo(late);

        browser.navigate().back();
        browser.navigate().back();
        awaitPage();
        assertThat(choice()).isEqualTo(exact);
        assertThat(find("#subjects-filter [value=skip-list]").isSelected()).isTrue();

        visit(link);
        assertThat(choice()).isEqualTo(late);
        assertThat(find("#subjects-filter [value=skip-list]").isSelected()).isFalse();
        assertThat(column("cells-hold_1000", 1)).hasSize(8).doesNotContain("skip-list");
    }

    @Test
    void anAddressWithUnknownChoicesShowsTheFirstAnswer() {
        String first = choice();
        visit(page.toUri() + "?workload=%3Cb%3E&lateness=soon&show-timers=7&hide=nobody#nowhere");

        assertThat(choice()).isEqualTo(first);
    }

    @Test
    void aLinkToAWorkloadOpensItBelowTheBar() {
        find("#workload-hold > summary").click();
        assertThat(browser.getCurrentUrl()).endsWith("#workload-hold");
        visit(page.toUri() + "#workload-hold");

        assertThat(shown("#workload-hold figure")).isNotEmpty();
        assertThat(edge("#workload-hold", "top")).isBetween(edge("#bar", "bottom"), HEIGHT / 4.0);
    }

    @Test
    void aWorkloadThatLacksTheChosenSizeShowsTheNearestOnlyForThatWorkload() {
        find("#chooser [name=timers] [value='100,000']").click();
        find("#chooser [name=workload] [value=nginx]").click();
        assertThat(choice()).contains("nginx at 1,000 timers", "this is the nearest");

        find("#chooser [name=workload] [value=hold]").click();
        assertThat(choice()).contains("hold at 100,000 timers").doesNotContain("nearest");

        visit(page.toUri() + "?workload=hold&timers=50,000");
        assertThat(choice()).contains("hold at 100,000 timers", "this is the nearest");
    }

    @Test
    void filtersThatMatchNothingSayThatItWasNotMeasured() {
        find("#filters [name=Workload] [value=nginx]").click();
        assertThat(shown("#unmatched")).isEmpty();
        find("#filters [name=Timers] [value='100,000']").click();
        openEverything();

        assertThat(shown("#unmatched, #choice"))
                .hasSize(2)
                .allMatch(each -> each.getText().startsWith("Not measured"));
        assertThat(shown("#answer figure, #answers table, #speed-ups table")).isEmpty();
    }

    @Test
    void theSubjectsMenuClosesOnEscapeOrAClickOutside() {
        find("#subjects-filter summary").click();
        find("#subjects-filter [value=skip-list]").click();
        assertThat(shown("#subjects-filter div")).hasSize(1);
        find("#subjects-filter [value=skip-list]").sendKeys(Keys.ESCAPE);
        assertThat(shown("#subjects-filter div")).isEmpty();

        find("#subjects-filter summary").click();
        find("h1").click();
        assertThat(shown("#subjects-filter div")).isEmpty();
    }

    @Test
    void onAPhoneTheNamesStayInViewWhileATableScrolls() {
        resize(PHONE);
        openEverything();
        browser.executeScript("arguments[0].scrollLeft = 400", find("#cells-hold_1000 .scroll"));

        assertThat(edge("#cells-hold_1000 td:nth-child(2)", "left")).isNegative();
        assertThat(edge("#cells-hold_1000 td", "left")).isBetween(0.0, PHONE / 4.0);
    }

    @Test
    void sortsByNumberInBothDirections() {
        openEverything();
        WebElement heading = find("#cells-hold_1000 th:nth-child(4) button");

        heading.click();
        assertThat(column("cells-hold_1000", 4).map(Double::valueOf)).hasSize(9).isSorted();
        heading.click();
        assertThat(column("cells-hold_1000", 4).map(Double::valueOf)).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void theWorkloadAndSizeFiltersActOnTablesSectionsAndCharts() {
        find("#filters [name=Timers] [value='1,000']").click();
        assertThat(column("by-size", 4)).containsOnly("1,000");
        find("#filters [name=Workload] [value=hold]").click();

        assertThat(column("answers", 1)).containsExactly("hold");
        assertThat(choice()).contains("hold at 1,000 timers");
        assertThat(shown(".foldout[data-workload], .foldout[data-timers]"))
                .extracting(section -> section.getDomAttribute("id"))
                .containsExactly("workload-hold", "size-hold_1000");
        assertThat(browser.findElements(By.cssSelector("#answer g[data-workload]:not(.filtered)")))
                .isNotEmpty()
                .allMatch(part -> "hold".equals(part.getDomAttribute("data-workload"))
                        && "1,000".equals(part.getDomAttribute("data-timers")));
    }

    @Test
    void theSubjectFilterActsOnTablesAndCharts() {
        find("#subjects-filter summary").click();
        find("#subjects-filter [value=skip-list]").click();

        assertThat(column("cells-hold_1000", 1)).hasSize(8).doesNotContain("skip-list");
        assertThat(browser.findElements(By.cssSelector("#workload-hold g[data-subject=skip-list]")))
                .isNotEmpty()
                .allMatch(part -> Double.parseDouble(part.getCssValue("opacity")) < 0.1);
        assertThat(find("#workload-hold g[data-subject=radix-wheel]").getCssValue("opacity"))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(ints = {PHONE, DESKTOP})
    void neitherThePageNorAChartScrollsSideways(int width) {
        resize(width);
        openEverything();

        assertThat(browser.findElements(By.cssSelector("html, figure, #decision .scroll")))
                .allSatisfy(box ->
                        assertThat(box.getDomProperty("scrollWidth")).isEqualTo(box.getDomProperty("clientWidth")));
        assertThat(shown("#answer figure svg")).hasSize(1);
    }

    /** A window cannot be made as narrow as a phone, so the screen is emulated. */
    private static void resize(int width) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Loads an address afresh, as a reader who was sent it would. */
    private static void visit(String address) {
        browser.get("about:blank");
        browser.get(address);
        awaitPage();
    }

    /** WebDriver waits for a promise that a script returns. */
    private static void awaitPage() {
        browser.executeScript("return ready.then(() => true)");
    }

    /** What the chooser's menus hold, and then its answer. */
    private static String choice() {
        return shown("#chooser select").stream()
                        .map(menu -> menu.getDomProperty("value"))
                        .collect(Collectors.joining(" "))
                + ": " + find("#choice").getText();
    }

    /** Where a side of an element lies in the window. */
    private static double edge(String selector, String side) {
        Object place = browser.executeScript(
                "return arguments[0].getBoundingClientRect()[arguments[1]]", find(selector), side);
        return ((Number) place).doubleValue();
    }

    private static void openEverything() {
        browser.executeScript("document.querySelectorAll('main details').forEach(each => each.open = true)");
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static List<WebElement> shown(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .filter(element ->
                        Boolean.TRUE.equals(browser.executeScript("return arguments[0].checkVisibility()", element)))
                .toList();
    }

    private static Stream<String> column(String table, int position) {
        return browser
                .findElements(By.cssSelector("#" + table + " tr:not(.filtered) td:nth-child(" + position + ")"))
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
