package dev.weft.syntax.loading;

import static java.util.Objects.requireNonNull;

import dev.weft.data.StringValue;
import dev.weft.program.Expr;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.ScriptFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds to a program the library's functions that it can reach, and only those: a file may hold others that need what
 * Weft does not support.
 */
final class Linker {
    private final Imports imports;
    private final Library library;
    private final Map<String, String> scriptArguments;
    private final Map<String, Map<String, String>> scopes;

    /** The functions of the library's files that have been built, whether or not they are reached. */
    private final Map<String, UserFunction> available = new HashMap<>();

    private final Map<String, UserFunction> linked = new LinkedHashMap<>();
    private final Deque<String> unlinked = new ArrayDeque<>();
    private final Set<String> reached = new HashSet<>();
    private boolean computesNames;
    private boolean inLibrary;

    /** @param scopes gains those of the library's files */
    Linker(Imports imports, Map<String, String> scriptArguments, Map<String, Map<String, String>> scopes) {
        this.imports = imports;
        this.library = imports.library();
        this.scriptArguments = scriptArguments;
        this.scopes = scopes;
    }

    Program link(List<Statement> body, Map<String, UserFunction> own) {
        List<Statement> linkedBody = link(body);
        for (Map.Entry<String, UserFunction> function : own.entrySet()) {
            linked.put(function.getKey(), function.getValue().map(this::link, this::link));
        }
        inLibrary = true;
        while (!unlinked.isEmpty()) {
            String key = unlinked.remove();
            UserFunction function = LibraryDialect.translate(requireNonNull(available.get(key), key));
            linked.put(key, function.map(this::link, this::link));
        }
        scopes.put(Program.EVERY_SOURCE, Map.copyOf(imports.sharedScope()));
        return new Program(linkedBody, linked, Map.copyOf(scopes), computesNames ? library.snapshot() : Map.of());
    }

    private List<Statement> link(List<Statement> statements) {
        return Statement.mapExpressions(statements, this::link);
    }

    private Expr link(Expr expr) {
        Expr node = expr.mapChildren(this::link);
        try {
            if (node instanceof Expr.FunctionCall call) {
                reachKey(call.name());
            } else if (node instanceof Expr.BuiltinCall call) {
                return linkCall(call);
            }
            return node;
        } catch (ScriptError e) {
            throw e.span() == null ? e.at(node.span()) : e.note("this call needs that file", node.span());
        }
    }

    private Expr linkCall(Expr.BuiltinCall call) {
        if (call.calls("eval") || call.calls("evalList")) {
            linkEvaluated(call);
        }
        if (!inLibrary && imports.isHostFunction(call.name())) {
            return call;
        }
        Map<String, UserFunction> entries = reachFunction(call.name());
        return entries.isEmpty()
                ? call
                : new Expr.FunctionCall(new Dispatcher(call, entries).target(linked), call.arguments(), call.span());
    }

    private void linkEvaluated(Expr.BuiltinCall call) {
        if (call.arguments().isEmpty() || !(call.arguments().get(0).value() instanceof Expr.Literal literal)) {
            computesNames = true;
        } else if (literal.value() instanceof StringValue name) {
            String key = Program.resolve(scopes, call.span().source(), name.text());
            reach(key != null ? key : name.text());
        }
    }

    /** Takes in a function, given its key or the plain name of a library function. Any other text is passed over. */
    void reach(String keyOrName) {
        if (LibraryNames.isKey(keyOrName)) {
            reachKey(keyOrName);
        } else {
            reachFunction(keyOrName);
        }
    }

    /** The entry points of the library's function with this name, if there is one, by prefix. */
    private Map<String, UserFunction> reachFunction(String name) {
        String path = LibraryNames.fileFor(name);
        if (imports.isNative(name) || name.contains("/") || !build(path)) {
            return Map.of();
        }
        Map<String, UserFunction> entries = LibraryNames.entries(name, available);
        if (entries.isEmpty()) {
            throw new ScriptError(
                    "the library's file " + requireNonNull(library.find(path)).name() + " has no entry point",
                    "it must define m_" + name + " for a matrix, f_" + name + " for a frame, or s_" + name);
        }
        for (String prefix : entries.keySet()) {
            enqueue(LibraryNames.entryKey(prefix, name));
        }
        return entries;
    }

    private void reachKey(String key) {
        if (LibraryNames.isKey(key) && build(LibraryNames.fileOf(key)) && available.containsKey(key)) {
            enqueue(key);
            // A program has all of a function's entry points or none, since eval chooses among those that it has.
            String function = LibraryNames.stem(LibraryNames.fileOf(key));
            if (LibraryNames.entries(function, available).containsValue(available.get(key))) {
                reachFunction(function);
            }
        }
    }

    private void enqueue(String key) {
        if (reached.add(key)) {
            unlinked.add(key);
        }
    }

    /** Returns whether the library has the file. */
    private boolean build(String path) {
        ScriptFile file = imports.fromLibrary(path);
        if (file != null && !scopes.containsKey(file.source().name())) {
            new StatementBuilder(file, imports, scriptArguments).build(available);
            scopes.put(file.source().name(), file.scope());
        }
        return file != null;
    }
}
