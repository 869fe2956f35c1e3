package dev.weft.syntax;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.weft.analysis.binding.Binder;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.syntax.loading.Library;
import dev.weft.syntax.loading.Linking;
import dev.weft.syntax.loading.ProgramLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/** Loads scripts that are given as text, and shows what became of them. */
public final class Parsing {
    private Parsing() {}

    public static Program load(String script) {
        return load(script, Map.of());
    }

    static Program load(String script, Map<String, String> arguments) {
        return load(new Source("test.dml", script), Path.of(""), arguments, Folders.ALL);
    }

    static Program load(Source script, Path folder, Map<String, String> arguments, Folders folders) {
        Linking noLibrary = new Linking(Library.at(List.of()), name -> true, Binder::isPure, Set.of());
        return ProgramLoader.load(script, folder, arguments, folders, noLibrary, null);
    }

    public static Expr expression(String text) {
        return lastValue(load("x = " + text));
    }

    /** What the last statement assigns. */
    public static Expr lastValue(Program program) {
        return ((Statement.Assign) program.body().get(program.body().size() - 1)).value();
    }

    static ScriptError refusal(String script) {
        return assertThrows(ScriptError.class, () -> load(script));
    }

    /** The text under a span that lies on the first line. */
    public static String marked(Span span) {
        String text = span.source().text();
        int start = text.offsetByCodePoints(0, span.column() - 1);
        return text.substring(start, text.offsetByCodePoints(start, span.length()));
    }

    /** Statements on one line, each as its kind, its targets, its expressions and its bodies. */
    public static String outline(List<Statement> statements) {
        return statements.stream().map(Parsing::outline).collect(Collectors.joining("; "));
    }

    private static String outline(Statement statement) {
        if (statement instanceof Statement.Assign assign) {
            return Printer.text(assign.target()) + " = " + Printer.text(assign.value());
        }
        StringJoiner parts = new StringJoiner(" ").add(statement.getClass().getSimpleName());
        statement.targets().forEach(target -> parts.add(Printer.text(target)));
        parts.add(statement.expressions().stream().map(Printer::text).collect(Collectors.joining(", ", "(", ")")));
        statement.bodies().forEach(body -> parts.add("{" + outline(body) + "}"));
        return parts.toString();
    }

    public static <T> T onScriptThread(Callable<T> work) throws InterruptedException, ExecutionException {
        FutureTask<T> task = new FutureTask<>(work);
        ThreadBudget.newThread(task).start();
        return task.get();
    }
}
