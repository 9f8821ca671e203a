package com.example;

import java.util.List;
import java.util.Map;

/** Reads the settings that TimerLab gives to a constructor. It shows the message of an {@link IllegalArgumentException}. */
final class Settings {
    private Settings() {}

    static int whole(Map<String, String> settings, String name, int byDefault, int least, int most) {
        String text = settings.getOrDefault(name, Integer.toString(byDefault));
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw new IllegalArgumentException(name + " must be a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text);
    }

    /** Refuses any other setting, since a misspelt one would otherwise be measured as the default. */
    static void requireOnly(Map<String, String> settings, String... names) {
        for (String given : settings.keySet()) {
            if (!List.of(names).contains(given)) {
                throw new IllegalArgumentException(
                        "there is no parameter '" + given + "'; it has " + String.join(", ", names));
            }
        }
    }
}
