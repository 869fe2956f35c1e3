package dev.weft.io.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weft.data.ListValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The JSON object in {@code <path>.mtd}, which describes the file beside it. */
public final class Sidecar {
    private static final int MAX_BYTES = 1 << 24;

    /** People write sidecars by hand, so slips that have only one meaning are let through. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private static final String ADVICE = "write one JSON object, such as {\"format\": \"csv\", \"header\": true}";

    private Sidecar() {}

    /** @param checkFormat fails for the name of a format that this JVM does not have */
    public static FileOptions read(DataPath location, Consumer<String> checkFormat, Workspace workspace) {
        try (InputFile file = new InputFile(location, workspace::poll, 0);
                JsonParser json = parser(file)) {
            if (file.size() > MAX_BYTES) {
                throw location.error("a sidecar is limited to " + MAX_BYTES + " bytes", ADVICE);
            }
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw error(location, json.currentTokenLocation(), "the sidecar is not a JSON object", ADVICE);
            }
            FileOptions options = new FileOptions();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                readSetting(json, key, options, location, checkFormat);
            }
            if (json.nextToken() != null) {
                throw error(location, json.currentTokenLocation(), "text follows the JSON object", ADVICE);
            }
            return options;
        } catch (JsonProcessingException e) {

            throw error(location, e.getLocation(), "the sidecar is not valid JSON: " + JsonFaults.cause(e), ADVICE);
        } catch (IOException e) {
            throw location.cannot("read", e);
        }
    }

    private static JsonParser parser(InputFile file) throws IOException {
        file.decode(UTF_8, 0);
        return JSON.createParser(TextChunk.of(file).reader());
    }

    private static void readSetting(
            JsonParser json, String key, FileOptions options, DataPath location, Consumer<String> checkFormat)
            throws IOException {
        JsonToken token = json.nextToken();
        if (key.equals("created")) {
            options.markAsBySystemDs();
        }
        for (Option option : Option.values()) {
            if (option.key().equalsIgnoreCase(key) && option != Option.DESCRIPTION && token != JsonToken.VALUE_NULL) {
                try {
                    options.set(option, token == JsonToken.START_ARRAY ? readList(json) : readText(json));
                    if (option == Option.FORMAT) {
                        checkFormat.accept(json.getText());
                    }
                } catch (ScriptError e) {
                    throw error(location, json.currentTokenLocation(), String.valueOf(e.getMessage()), e.advice());
                }
            }
        }
        json.skipChildren();
    }

    private static Value readList(JsonParser json) throws IOException {
        List<Value> entries = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            entries.add(readText(json));
        }
        return ListValue.of(entries);
    }

    private static Value readText(JsonParser json) throws IOException {
        if (!json.currentToken().isScalarValue()) {
            throw new ScriptError("a setting cannot be nested", "give a number, a string, true or false");
        }
        return new StringValue(json.getText());
    }

    private static ScriptError error(DataPath location, @Nullable JsonLocation at, String problem, String advice) {
        String place = at == null ? "" : ", line " + at.getLineNr() + ", column " + Math.max(1, at.getColumnNr());
        return new ScriptError(location.name() + place + ": " + problem, advice);
    }

    /** Numbers and booleans are written as such, and anything else as its text. */
    public static byte[] encode(Map<Option, Object> settings) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            for (Map.Entry<Option, Object> entry : settings.entrySet()) {
                Object setting = entry.getValue();
                json.writeObjectField(
                        entry.getKey().key(),
                        setting instanceof Number || setting instanceof Boolean ? setting : setting.toString());
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
        return bytes.toByteArray();
    }
}
