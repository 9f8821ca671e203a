package dev.timerlab.agent.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WeakTableTest {
    private final WeakTable<String> table = new WeakTable<>("obsolete"::equals);

    @Test
    void threadsThatRaceAgreeOnEachKeysValue() {
        List<Object> keys = Stream.generate(Object::new).limit(5000).toList();
        List<List<String>> seen = Stream.of("a", "b", "c")
                .parallel()
                .map(value ->
                        keys.stream().map(key -> table.putIfAbsent(key, value)).toList())
                .toList();
        assertThat(seen).containsOnly(keys.stream().map(table::get).toList());
    }

    @Test
    void keysAreComparedByIdentityAndAnObsoleteValueGivesWay() {
        List<String> key = new ArrayList<>();
        table.putIfAbsent(key, "obsolete");
        assertThat(table.putIfAbsent(key, "new")).isEqualTo("new");
        assertThat(table.get(new ArrayList<>())).isNull();
    }

    @Test
    void aKeyIsNotKeptAlive() throws InterruptedException {
        WeakReference<Object> key = putNewKey();
        for (int i = 0; i < 100 && !key.refersTo(null); i++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(key.get()).isNull();
    }

    private WeakReference<Object> putNewKey() {
        Object key = new Object();
        table.putIfAbsent(key, "value");
        return new WeakReference<>(key);
    }
}
