package dev.timerlab.bench.report.page;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;

/** Fills the templates, which the build compiles into this package. */
final class Markup {
    /** What Markdown or a code host would act on: markup, entities, formulas, mentions, and the start of a link. */
    private static final Pattern ACTIVE = Pattern.compile("[\\\\`*_\\[\\]<>|&~$@#!]|:(?=//|[a-z]\\w*:)|(?<=www)\\.");

    private Markup() {}

    static String html(Page page) {
        return render("page.jte", ContentType.Html, Map.of("page", page));
    }

    static String markdown(String template, Map<String, Object> parameters) {
        return render(template, ContentType.Plain, parameters)
                        .replaceAll("\n{3,}", "\n\n")
                        .strip() + "\n";
    }

    /** Text as it must be written in Markdown to stay text. */
    static String literal(String text) {
        return ACTIVE.matcher(Terminal.oneLine(text)).replaceAll("\\\\$0");
    }

    /** Opens a folded part of the Markdown. A code host reads this line as HTML, where a backslash escapes nothing. */
    static String summary(String title) {
        return "<details><summary>"
                + ACTIVE.matcher(Terminal.oneLine(title))
                        .replaceAll(sign -> "&#" + (int) sign.group().charAt(0) + ";")
                + "</summary>";
    }

    /** Names a marker's symbol. */
    static String id(Look look) {
        return look.shape().name().toLowerCase(Locale.ROOT)
                + (look.solid() ? "-" : "-hollow-")
                + Integer.toHexString(look.rgb());
    }

    /**
     * A chart's SVG, unless the page has it already, and its layout for a phone. They are deflated and in Base64 for
     * {@code page.js} to unpack, which takes about a quarter of the room.
     */
    static String packed(Figure figure, boolean inPage) {
        String svg = (inPage ? "" : figure.inlineSvg())
                + figure.narrow().map(Figure::inlineSvg).orElse("");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(svg.getBytes(StandardCharsets.UTF_8));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Markup.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    private static String render(String template, ContentType type, Map<String, Object> parameters) {
        StringOutput output = new StringOutput();
        TemplateEngine.createPrecompiled(null, type, Markup.class.getClassLoader(), Markup.class.getPackageName())
                .render(template, parameters, output);
        return output.toString();
    }
}
