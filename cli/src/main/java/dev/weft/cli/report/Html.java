package dev.weft.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A part of a page. All markup comes from {@code templates.html}, so no text of a user's can become any. */
final class Html {
    private static final Map<String, String> TEMPLATES = readTemplates();

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /** Fills the template's holes in order. A value is a part, a list of parts, or else text. */
    static Html of(String name, Object... values) {
        String template = requireNonNull(TEMPLATES.get(name), name);
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Object value : values) {
            int hole = template.indexOf("{{", done);
            append(out.append(template, done, hole), value);
            done = template.indexOf("}}", hole) + 2;
        }
        return new Html(out.append(template, done, template.length()).toString());
    }

    static String page(String title, Html body) {
        return of("page", title, new Html(resource("style.css")), body).markup + "\n";
    }

    /** A length in a style. A page has hundreds, and with an exponent they need no formatting. */
    static String share(long part, long whole) {
        return Math.round(whole > 0 ? 1e5 * part / whole : 0) + "e-3%";
    }

    /** Text is escaped for an element's content and for an attribute in double quotes. */
    private static void append(StringBuilder out, Object value) {
        if (value instanceof Html part) {
            out.append(part.markup);
        } else if (value instanceof List<?> parts) {
            for (Object part : parts) {
                append(out.append('\n'), part);
            }
        } else {
            out.append(value.toString()
                    .replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;"));
        }
    }

    private static Map<String, String> readTemplates() {
        Map<String, String> templates = new HashMap<>();
        String[] namesAndTexts = resource("templates.html").split("<!-- | -->", 0);
        for (int i = 1; i < namesAndTexts.length; i += 2) {
            templates.put(namesAndTexts[i], namesAndTexts[i + 1].strip());
        }
        return Map.copyOf(templates);
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Html.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
