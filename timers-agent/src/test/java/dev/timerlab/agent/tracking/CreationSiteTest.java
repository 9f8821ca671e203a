package dev.timerlab.agent.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreationSiteTest {
    @ParameterizedTest
    @CsvSource({
        "java.util.concurrent.Executors com.example.Orders com.example.Main, com.example.Orders, ''",
        "shaded.io.netty.channel.Group com.example.Server, com.example.Server, ''",
        "reactor.core.scheduler.Schedulers java.lang.Thread com.example.Flow, com.example.Flow, Reactor",
        "com.example.Beans org.springframework.beans.Factory com.example.Main, com.example.Beans, ''",
        "io.lettuce.core.Resources org.springframework.Boot java.lang.Thread, io.lettuce.core.Resources, Lettuce"
    })
    void theSiteIsTheInnermostFrameOfTheProgram(String classes, String site, String framework) {
        StackTraceElement[] stack = Stream.of(classes.split(" ", -1))
                .map(name -> frame(name, "make"))
                .toArray(StackTraceElement[]::new);
        assertThat(CreationSite.in(stack, Object.class))
                .isEqualTo(new CreationSite(site + ".make(File.java:7)", framework));
    }

    @Test
    void theConstructorOfASubclassIsPartOfTheService() {
        StackTraceElement[] stack = {frame(Assertions.class.getName(), "<init>"), frame("com.example.Orders", "<init>")
        };
        assertThat(CreationSite.in(stack, Assertions.class).frame())
                .isEqualTo("com.example.Orders.<init>(File.java:7)");
    }

    private static StackTraceElement frame(String type, String method) {
        return new StackTraceElement(type, method, "File.java", 7);
    }
}
