package dev.weft.io.option;

import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.runtime.ScriptError;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A setting of {@code read} or {@code write}, which is also a key of a sidecar. */
public enum Option {
    DATA_TYPE("data_type"),
    VALUE_TYPE("value_type"),
    SCHEMA("schema"),
    ROWS("rows"),
    COLS("cols"),
    NNZ("nnz"),
    FORMAT("format"),
    HEADER("header"),
    SEP("sep"),
    IND_SEP("indSep"),
    ENCODING("encoding"),
    SKIP("skip"),
    DEC("dec"),
    FILL("fill"),
    DEFAULT("default"),
    NA_STRINGS("naStrings"),
    SPARSE("sparse"),
    ESCAPE_FORMULAS("escapeFormulas"),
    DESCRIPTION("description");

    private final String key;

    Option(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }

    /** The one form that all spellings of a setting share, or null if it says "unknown". */
    @Nullable
    Object parse(Value value) {
        return switch (this) {
            case DATA_TYPE -> dataType(text(value));
            case VALUE_TYPE -> text(value).equalsIgnoreCase("unknown") ? null : ColumnTypes.parse(text(value));
            case SCHEMA -> schema(value);
            case ROWS, COLS, SKIP -> size(value);
            case NNZ -> convert(value, ValueType.INT).asLong();
            case FORMAT -> text(value).strip().toLowerCase(Locale.ROOT);
            case HEADER, FILL, SPARSE, ESCAPE_FORMULAS ->
                convert(value, ValueType.BOOLEAN).asBoolean();
            case SEP, IND_SEP -> separator(text(value));
            case ENCODING -> charset(text(value));
            case DEC -> decimalMark(text(value));
            case DEFAULT -> convert(value, ValueType.DOUBLE).asDouble();
            case NA_STRINGS -> Set.copyOf(texts(value));
            case DESCRIPTION -> text(value);
        };
    }

    private ValueType dataType(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "matrix" -> ValueType.MATRIX;
            case "frame" -> ValueType.FRAME;
            case "scalar" -> ValueType.SCALAR;
            default -> throw invalid(name, "\"matrix\", \"frame\" or \"scalar\"");
        };
    }

    @SuppressWarnings("StringSplitter") // A sidecar's schema ends in a comma.
    private List<ValueType> schema(Value value) {
        List<ValueType> schema = new ArrayList<>();
        for (String name : String.join(",", texts(value)).split(",")) {
            schema.add(ColumnTypes.parse(name));
        }
        return schema;
    }

    private @Nullable Long size(Value value) {
        double size = convert(value, ValueType.DOUBLE).asDouble();
        if (size == -1) {
            return null;
        }
        if (!(size >= 0 && size <= Matrix.MAX_STORED)) {
            throw invalid(text(value), "a size from 0 to " + Matrix.MAX_STORED + ", or -1 for unknown");
        }
        return (long) size;
    }

    private String separator(String text) {
        if (text.isEmpty() || text.contains("\"") || text.contains("\n") || text.contains("\r")) {
            throw invalid(text, "one or more characters other than quotes and line ends");
        }
        return text;
    }

    private Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw invalid(name, "the name of an encoding, such as \"windows-1252\", \"ISO-8859-1\" or \"UTF-16LE\"");
        }
    }

    private String decimalMark(String text) {
        if (!text.equals(".") && !text.equals(",")) {
            throw invalid(text, "\".\" or \",\"");
        }
        return text;
    }

    private Scalar convert(Value value, ValueType type) {
        if (value instanceof Scalar scalar && scalar.type() != ValueType.STRING) {
            return scalar.convertTo(type);
        }
        Scalar parsed = ScalarText.parse(text(value), type);
        if (parsed == null) {
            throw invalid(text(value), type == ValueType.BOOLEAN ? "TRUE or FALSE" : "a number");
        }
        return parsed;
    }

    private List<String> texts(Value value) {
        List<String> texts = new ArrayList<>();
        for (Value entry : value instanceof ListValue list ? list.entries() : List.of(value)) {
            texts.add(text(entry));
        }
        return texts;
    }

    private String text(Value value) {
        if (value instanceof Scalar scalar) {
            return scalar.text();
        }
        throw new ScriptError("`" + key + "` cannot be " + value.describe(), "give a single value");
    }

    private ScriptError invalid(String text, String expected) {
        return new ScriptError("`" + key + "` cannot be " + Place.quote(text), "give " + expected);
    }
}
