package dev.weft.syntax;

import dev.weft.program.LibraryNames;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Spelling;
import dev.weft.syntax.DmlParser.ScriptContext;
import dev.weft.syntax.DmlParser.SimpleContext;
import dev.weft.syntax.DmlParser.StatementContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** One parsed file, and the functions that can be named in it. */
public final class ScriptFile {
    private final Source source;
    private final Path folder;
    private final String keyPrefix;
    private final Tokens tokens;
    private final ScriptContext tree;
    private final Map<String, Token> definitions = new LinkedHashMap<>();
    private final Map<String, ScriptFile> aliases = new HashMap<>();

    /** Parses the source. The keys of its functions are their names behind {@code keyPrefix}. */
    public ScriptFile(Source source, Path folder, String keyPrefix) {
        this.source = source;
        this.folder = folder;
        this.keyPrefix = keyPrefix;
        this.tokens = new Tokens(source);
        this.tree = ScriptParser.parse(tokens);
        for (StatementContext statement : tree.statements) {
            if (statement instanceof SimpleContext simple && simple.function() != null) {
                define(simple.getStart());
            }
        }
    }

    public static ScriptFile inLibrary(Source source, String path) {
        return new ScriptFile(source, Path.of(""), path + "::");
    }

    /** Null for a file of the user's own. */
    public @Nullable String libraryPath() {
        return LibraryNames.isKey(keyPrefix) ? LibraryNames.fileOf(keyPrefix) : null;
    }

    public Source source() {
        return source;
    }

    public Path folder() {
        return folder;
    }

    public Tokens tokens() {
        return tokens;
    }

    public List<StatementContext> statements() {
        return tree.statements;
    }

    public int functionCount() {
        return definitions.size();
    }

    public String key(String function) {
        return keyPrefix + function;
    }

    /** What messages call a function of this file. */
    public String shownName(String function) {
        String path = libraryPath();
        if (path == null) {
            return key(function);
        }
        String stem = LibraryNames.stem(path);
        boolean isEntry = function.endsWith(stem)
                && LibraryNames.PREFIXES.contains(function.substring(0, function.length() - stem.length()));
        return isEntry ? stem : stem + "::" + function;
    }

    public void alias(Token alias, ScriptFile imported) {
        ScriptFile earlier = aliases.putIfAbsent(alias.getText(), imported);
        if (earlier != null && !earlier.equals(imported)) {
            throw new ScriptError(
                            "the alias `" + alias.getText() + "` already stands for " + earlier.source.name(),
                            "give each file an alias of its own")
                    .at(tokens.span(alias));
        }
    }

    /** The key of the function that a call names, given the aliases so far; null if it can only be a built-in. */
    @Nullable
    String resolve(Token call) {
        String name = call.getText();
        int separator = name.indexOf("::");
        if (separator < 0) {
            return definitions.containsKey(name) ? key(name) : null;
        }
        String alias = name.substring(0, separator);
        String function = name.substring(separator + 2);
        ScriptFile imported = aliases.get(alias);
        if (imported == null) {
            throw new ScriptError(
                            "no earlier statement of this file declares the alias `" + alias + "`",
                            Spelling.suggest(
                                    alias,
                                    aliases.keySet(),
                                    "put source(\"file.dml\") as " + alias + " above this call"))
                    .at(tokens.span(call));
        }
        if (!imported.definitions.containsKey(function)) {
            throw new ScriptError(
                            imported.source.name() + " defines no function `" + function + "`",
                            Spelling.suggest(
                                    function,
                                    imported.definitions.keySet(),
                                    "an alias reaches only the functions defined in that very file"))
                    .at(tokens.span(call));
        }
        return imported.key(function);
    }

    /** The key behind each name that this file may call. */
    public Map<String, String> scope() {
        Map<String, String> scope = new HashMap<>();
        export("", scope);
        for (Map.Entry<String, ScriptFile> alias : aliases.entrySet()) {
            alias.getValue().export(alias.getKey() + "::", scope);
        }
        return Map.copyOf(scope);
    }

    /** Enters this file's functions into a scope, with a prefix before their names. */
    public void export(String prefix, Map<String, String> scope) {
        for (String function : definitions.keySet()) {
            scope.putIfAbsent(prefix + function, key(function));
        }
    }

    private void define(Token name) {
        Token earlier = definitions.putIfAbsent(name.getText(), name);
        if (earlier != null) {
            throw new ScriptError(
                            "the function `" + name.getText() + "` is defined twice", "rename or remove one of them")
                    .at(tokens.span(name))
                    .note("it is first defined here", tokens.span(earlier));
        }
    }

    /** The name of the source behind an alias, or null. */
    @Nullable
    String nameImportedAs(String alias) {
        ScriptFile imported = aliases.get(alias);
        return imported == null ? null : imported.source.name();
    }
}
