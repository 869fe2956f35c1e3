package dev.weft.syntax.loading;

import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Folders;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.syntax.Limits;
import dev.weft.syntax.Outline;
import dev.weft.syntax.ScriptFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a script, with all that it imports, into a program that is yet to be bound. */
public final class ProgramLoader {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private ProgramLoader() {}

    /**
     * Parses a script, its imports and what it needs of a library. A deeply nested one needs
     * the stack of a {@link ThreadBudget#newThread}.
     *
     * @param script if it comes from a file, its name is that file's path, so that imports are found beside it
     * @param arguments the raw texts of {@code $1} (under "1") and {@code $name}
     * @param outlines if given, gains that of each file, the script's first
     */
    public static Program load(
            Source script,
            Path workingDirectory,
            Map<String, String> arguments,
            Folders folders,
            Linking linking,
            @Nullable List<Outline> outlines) {
        Imports imports = new Imports(script, workingDirectory, folders, linking);
        List<Statement> body = new ArrayList<>();
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        Map<String, Map<String, String>> scopes = new HashMap<>();
        // Building a file appends its imports to the list.
        for (int i = 0; i < imports.files().size(); i++) {
            ScriptFile file = imports.files().get(i);
            body.addAll(new StatementBuilder(file, imports, arguments).build(functions));
            scopes.put(file.source().name(), file.scope());
        }
        scopes.put(Program.EVERY_SOURCE, imports.sharedScope());
        Program program = linking.library().isEmpty()
                ? new Program(List.copyOf(body), functions, Map.copyOf(scopes), Map.of())
                : new Linker(imports, arguments, scopes).link(body, functions);
        if (outlines != null) {
            outlines.addAll(imports.outlines());
        }
        return program;
    }

    /** A program with no statements that has a library's function, if there is one with that key or plain name. */
    public static Program loadFunction(String keyOrName, Linking linking) {
        Imports imports = new Imports(new Source("", ""), Path.of(""), Folders.NONE, linking);
        Linker linker =
                new Linker(imports, Map.of(), new HashMap<>(Map.of(Program.EVERY_SOURCE, imports.sharedScope())));
        linker.reach(keyOrName);
        return linker.link(List.of(), Map.of());
    }

    /** Reads a script file, which is UTF-8 with or without a byte-order mark. */
    public static Source readSource(Path file, String shownName) {
        try (InputStream in = Files.newInputStream(file)) {
            return readSource(in, shownName);
        } catch (IOException e) {
            throw unreadable(shownName, e);
        }
    }

    static Source readSource(InputStream in, String shownName) throws IOException {
        try {
            byte[] bytes = in.readNBytes(Limits.SIZE + 1);
            if (bytes.length > Limits.SIZE) {
                throw Limits.tooLarge(shownName);
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return new Source(shownName, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new ScriptError(
                    "the script " + shownName + " is not UTF-8 text",
                    "save it with the encoding UTF-8, not UTF-16 (\"Unicode\") or a code page (\"ANSI\", Latin-1)");
        }
    }

    static ScriptError unreadable(String name, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new ScriptError(
                    "there is no script " + name, "check the path, which is relative to the working directory");
        }
        return new ScriptError(
                "cannot read the script " + name + ": " + Reasons.of(failure), "name a file that you may read");
    }
}
