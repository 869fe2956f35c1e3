package dev.weft.builtin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weft.io.JsonFaults;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads JSON whose quotes are optional, as maps, lists and strings. */
final class LooseJson {
    /** A comment, a quoted string, or else words up to the next punctuation. */
    private static final Pattern TEXT = Pattern.compile(
            "(?s)//[^\\n]*+|/\\*.*?(?:\\*/|\\z)|\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|([^\\s{}\\[\\],:\"']++(?: ++[^\\s{}\\[\\],:\"']++)*+)");

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private LooseJson() {}

    static Map<?, ?> parseObject(String text, String advice) {
        String quoted = TEXT.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : "\"$0\"");
        try (JsonParser json = JSON.createParser(quoted)) {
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
