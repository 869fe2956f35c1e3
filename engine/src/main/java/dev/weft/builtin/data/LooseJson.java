package dev.weft.builtin.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weft.io.option.JsonFaults;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON whose quotes are optional, as maps, lists and strings. */
final class LooseJson {
    private static final String PUNCTUATION = "{}[],:\"'\n\r\t";

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private LooseJson() {}

    static Map<?, ?> parseObject(String text, String advice) {
        try (JsonParser json = JSON.createParser(withQuotes(text))) {
            if (json.nextToken() == JsonToken.START_OBJECT
                    && read(json) instanceof Map<?, ?> object
                    && json.nextToken() == null) {
                return object;
            }
            throw new ScriptError("the spec is not one JSON object", advice);
        } catch (JsonProcessingException e) {
            throw new ScriptError("the spec is not valid JSON: " + JsonFaults.cause(e), advice);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts quotes around the words between two marks of punctuation. */
    private static String withQuotes(String text) {
        StringBuilder quoted = new StringBuilder();
        for (int at = 0, end; at < text.length(); at = end) {
            end = endOfStringOrComment(text, at);
            if (end > at || text.charAt(at) == ' ' || PUNCTUATION.indexOf(text.charAt(at)) >= 0) {
                end = Math.max(end, at + 1);
                quoted.append(text, at, end);
            } else {
                while (end < text.length()
                        && PUNCTUATION.indexOf(text.charAt(end)) < 0
                        && endOfStringOrComment(text, end) == end) {
                    end++;
                }
                quoted.append('"')
                        .append(text.substring(at, end).stripTrailing())
                        .append('"');
            }
        }
        return quoted.toString();
    }

    /** {@code at} itself if neither starts there. */
    private static int endOfStringOrComment(String text, int at) {
        char first = text.charAt(at);
        if (first == '"' || first == '\'') {
            int end = at + 1;
            while (end < text.length() && text.charAt(end) != first) {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            return Math.min(text.length(), end + 1);
        }
        if (!text.startsWith("//", at) && !text.startsWith("/*", at)) {
            return at;
        }
        String close = text.charAt(at + 1) == '/' ? "\n" : "*/";
        int found = text.indexOf(close, at + 2);
        return found < 0 ? text.length() : found + close.length();
    }

    private static Object read(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                object.put(key, read(json));
            }
            return object;
        }
        if (json.currentToken() == JsonToken.START_ARRAY) {
            List<Object> list = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                list.add(read(json));
            }
            return list;
        }
        return json.getText();
    }
}
