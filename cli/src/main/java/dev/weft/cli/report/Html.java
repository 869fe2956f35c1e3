package dev.weft.cli.report;

/** A page under construction. Only {@link #markup} writes anything that a browser interprets. */
final class Html {
    /** Weft's own words keep to Latin-1, as one other character would double its size and slow every append. */
    private final StringBuilder out = new StringBuilder(1 << 15);

    private int ids;

    Html(String title) {
        markup("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        element("title", title + " · Weft").markup("<style>" + Style.CSS + "</style></head><body><main>\n");
    }

    /** Never for anything that comes from a user. */
    Html markup(String markup) {
        out.append(markup);
        return this;
    }

    /** Fit for an element's content and for an attribute in double quotes. */
    Html text(String text) {
        out.append(text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    /** @param opening a tag's name, with any attributes */
    Html element(String opening, String text) {
        int space = opening.indexOf(' ');
        return markup("<" + opening + ">")
                .text(text)
                .markup("</" + (space < 0 ? opening : opening.substring(0, space)) + ">");
    }

    Html row(String cell, String... texts) {
        markup("<tr>");
        for (String text : texts) {
            element(cell, text);
        }
        return markup("</tr>\n");
    }

    /** Takes a figure and its label in turn. */
    Html tiles(String... texts) {
        markup("<div class=\"tiles\">");
        for (int i = 0; i < texts.length; i += 2) {
            markup("<div>").element("b", texts[i]).element("span", texts[i + 1]).markup("</div>");
        }
        return markup("</div>\n");
    }

    String newId() {
        return "id" + ids++;
    }

    /** A length in a style. A page has hundreds, and with an exponent they need no formatting. */
    static String share(double part, double whole) {
        return Math.round(whole > 0 ? 1e5 * part / whole : 0) + "e-3%";
    }

    String finish() {
        return out.append("</main></body></html>\n").toString();
    }
}
