package dev.weft.analysis;

import dev.weft.builtin.Effect;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The part of a program that some statements can run: the functions that they call or {@code eval}, at any depth. */
public final class Reach {
    private final Program program;
    private final Map<String, UserFunction> functions = new TreeMap<>();
    private final Deque<UserFunction> unvisited = new ArrayDeque<>();
    /** By name, since a record's own hash is slow to bootstrap. */
    private final Map<String, Source> sources = new LinkedHashMap<>();

    private final List<Statement.Parfor> loops = new ArrayList<>();
    private final Map<Effect, List<Expr.BuiltinCall>> callsByEffect = new EnumMap<>(Effect.class);

    /** The names that {@code eval} is given as they stand. */
    private final Set<String> spelt = new HashSet<>();

    private boolean evaluatesAnyName;

    public Reach(Program program, List<Statement> statements) {
        this.program = program;
        visit(statements);
        while (!unvisited.isEmpty()) {
            UserFunction function = unvisited.remove();
            note(function.span().source());
            visit(function.body());
            function.defaultNodes().forEach(this::visit);
        }
    }

    /** Those functions, without a body of its own. Its order is the same in every JVM. */
    public Program program() {
        Map<String, Map<String, String>> scopes = new TreeMap<>();
        List<String> scopeNames = new ArrayList<>(List.of(Program.EVERY_SOURCE));
        scopeNames.addAll(sources.keySet());
        for (String scope : scopeNames) {
            Map<String, String> names = new TreeMap<>(program.scopes().getOrDefault(scope, Map.of()));
            names.keySet().removeIf(name -> !evaluatesAnyName && !spelt.contains(name));
            if (!names.isEmpty()) {
                scopes.put(scope, names);
            }
        }
        return new Program(
                List.of(), functions, scopes, evaluatesAnyName ? new TreeMap<>(program.library()) : Map.of());
    }

    public List<Source> sources() {
        return List.copyOf(sources.values());
    }

    public List<Statement.Parfor> loops() {
        return List.copyOf(loops);
    }

    /** The calls of the built-ins that have an effect. */
    public List<Expr.BuiltinCall> calls(Effect effect) {
        return callsByEffect.getOrDefault(effect, List.of());
    }

    private void note(Source source) {
        sources.putIfAbsent(source.name(), source);
    }

    private void visit(List<Statement> statements) {
        Statement.forEach(statements, statement -> {
            note(statement.span().source());
            if (statement instanceof Statement.Parfor loop) {
                loops.add(loop);
            }
            for (Expr expr : statement.expressions()) {
                expr.forEachNode(this::visit);
            }
        });
    }

    private void visit(Expr expr) {
        note(expr.span().source());
        if (expr instanceof Expr.FunctionCall call) {
            include(call.name());
        } else if (expr instanceof Expr.BuiltinCall call) {
            Effect effect = Builtins.of(call).effect();
            if (effect != null) {
                callsByEffect
                        .computeIfAbsent(effect, unused -> new ArrayList<>())
                        .add(call);
            }
            if (effect == Effect.CALLS) {
                includeCallees(call);
            }
        }
    }

    private void includeCallees(Expr.BuiltinCall call) {
        Source caller = call.span().source();
        Argument first = call.arguments().get(0);
        String name = first.value().writtenText();
        if (call.name().startsWith("eval") && first.name() == null && name != null) {
            String key = program.resolve(caller, name);
            if (key != null ? program.functions().containsKey(key) : program.has(name)) {
                spelt.add(name);
                if (key != null) {
                    include(key);
                } else {
                    includeEntries(name);
                }
                return;
            }
        }
        evaluatesAnyName = true;
        for (String scope : List.of(caller.name(), Program.EVERY_SOURCE)) {
            for (String key :
                    new TreeSet<>(program.scopes().getOrDefault(scope, Map.of()).values())) {
                // Those of the library are linked from its text when they are first called.
                if (!LibraryNames.isKey(key) || program.library().isEmpty()) {
                    include(key);
                }
            }
        }
    }

    private void include(String key) {
        UserFunction function = program.functions().get(key);
        if (function != null && functions.putIfAbsent(key, function) == null) {
            unvisited.add(function);
            if (LibraryNames.isKey(key)) {
                includeEntries(LibraryNames.stem(LibraryNames.fileOf(key)));
            }
        }
    }

    /** A program has all of a library function's entry points or none, since {@code eval} chooses among them. */
    private void includeEntries(String name) {
        for (String prefix : LibraryNames.entries(name, program.functions()).keySet()) {
            include(LibraryNames.entryKey(prefix, name));
        }
    }
}
