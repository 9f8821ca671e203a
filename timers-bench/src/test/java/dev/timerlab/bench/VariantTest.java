package dev.timerlab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
    @Test
    void keepsSettingsInTheirOrder() {
        Variant variant = Variant.parse("hashed-wheel[tick=1ms slots=4096]");

        assertThat(variant.base()).isEqualTo("hashed-wheel");
        assertThat(variant.settings()).containsExactly(entry("tick", "1ms"), entry("slots", "4096"));
        assertThat(variant.name()).isEqualTo("hashed-wheel[tick=1ms slots=4096]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hold", "", "trace[1]", "a[]", "[b=c]", "a[b=c b=d]", "a[b=c ]", "a[b=]", "a[b=c]d"})
    void anyOtherTextIsAPlainName(String name) {
        assertThat(Variant.parse(name)).isEqualTo(new Variant(name, Map.of()));
        assertThat(Variant.parse(name).name()).isEqualTo(name);
    }
}
