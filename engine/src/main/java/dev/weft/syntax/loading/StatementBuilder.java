package dev.weft.syntax.loading;

import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.LoopRange;
import dev.weft.program.ParforOptions;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UnitSequence;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.syntax.DmlParser;
import dev.weft.syntax.DmlParser.BodyContext;
import dev.weft.syntax.DmlParser.ForContext;
import dev.weft.syntax.DmlParser.FunctionContext;
import dev.weft.syntax.DmlParser.IfContext;
import dev.weft.syntax.DmlParser.ImportContext;
import dev.weft.syntax.DmlParser.MultiAssignContext;
import dev.weft.syntax.DmlParser.ParameterContext;
import dev.weft.syntax.DmlParser.RangeContext;
import dev.weft.syntax.DmlParser.SetwdContext;
import dev.weft.syntax.DmlParser.SimpleContext;
import dev.weft.syntax.DmlParser.StatementContext;
import dev.weft.syntax.DmlParser.TargetContext;
import dev.weft.syntax.DmlParser.WhileContext;
import dev.weft.syntax.ExpressionBuilder;
import dev.weft.syntax.Literals;
import dev.weft.syntax.ParforParameters;
import dev.weft.syntax.ScriptFile;
import dev.weft.syntax.Tokens;
import dev.weft.syntax.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements and functions of one file from its parse tree. */
final class StatementBuilder {
    private final ScriptFile file;
    private final Tokens tokens;
    private final Imports imports;
    private final ExpressionBuilder expressions;
    private @Nullable String lastSetwd;
    private int temporaries;

    StatementBuilder(ScriptFile file, Imports imports, Map<String, String> scriptArguments) {
        this.file = file;
        this.tokens = file.tokens();
        this.imports = imports;
        this.expressions = new ExpressionBuilder(file, scriptArguments);
    }

    /** Adds the file's functions to a map and returns its body, which is empty for an imported file. */
    List<Statement> build(Map<String, UserFunction> functions) {
        List<Statement> body = new ArrayList<>();
        for (StatementContext statement : file.statements()) {
            if (statement instanceof SimpleContext definition && definition.function() != null) {
                UserFunction function = function(definition);
                functions.put(file.key(definition.getStart().getText()), function);
            } else if (imports.isMain(file)
                    || statement instanceof ImportContext
                    || statement instanceof SetwdContext) {
                add(statement, body);
            }
        }
        return List.copyOf(body);
    }

    private void add(StatementContext statement, List<Statement> into) {
        if (statement instanceof SimpleContext simple) {
            addSimple(simple, into);
        } else if (statement instanceof MultiAssignContext assignment) {
            into.add(multiAssign(assignment));
        } else if (statement instanceof IfContext branch) {
            into.add(new Statement.If(
                    expressions.build(branch.condition),
                    body(branch.whenTrue),
                    branch.whenFalse == null ? List.of() : body(branch.whenFalse),
                    tokens.span(branch.getStart(), branch.end)));
        } else if (statement instanceof WhileContext loop) {
            into.add(new Statement.While(
                    expressions.build(loop.condition), body(loop.body()), tokens.span(loop.getStart(), loop.end)));
        } else if (statement instanceof ForContext loop) {
            into.add(rangeLoop(loop));
        } else if (statement instanceof ImportContext source) {
            String alias = plainName(source.alias);
            file.alias(source.alias, imports.open(path(source.path), alias, file, lastSetwd, tokens.span(source.path)));
        } else {
            lastSetwd = path(((SetwdContext) statement).path);
        }
    }

    private List<Statement> body(BodyContext body) {
        return statements(body.block() == null ? body.statements : body.block().statements);
    }

    private List<Statement> statements(List<StatementContext> written) {
        List<Statement> statements = new ArrayList<>(written.size());
        for (StatementContext statement : written) {
            add(statement, statements);
        }
        return List.copyOf(statements);
    }

    private void addSimple(SimpleContext statement, List<Statement> into) {
        Span span = tokens.span(statement);
        if (statement.function() != null) {
            throw new ScriptError("a function cannot be defined inside a block", "move it to the top level of the file")
                    .at(tokens.span(statement.getStart()));
        }
        if (statement.arguments() != null) {
            if (statement.target().subscripts() != null) {
                throw new ScriptError("a slice cannot be called", "to call a function chosen at run time, use eval")
                        .at(span);
            }
            into.add(new Statement.Evaluate(expressions.call(statement.getStart(), statement.arguments()), span));
            return;
        }
        Target target = target(statement.target());
        Expr value = expressions.build(statement.expression());
        if (statement.operator.getType() == DmlParser.ADD_ASSIGN) {
            target = target.map(subscript -> evaluatedOnce(subscript, into));
            Expr old = new Expr.Variable(target.name(), tokens.span(statement.getStart()));
            if (target.subscripts() != null) {
                old = new Expr.Index(old, target.subscripts(), target.span());
            }
            value = new Expr.Binary(BinaryOp.ADD, old, value, tokens.span(statement.operator));
        }
        into.add(new Statement.Assign(target, value, span));
    }

    /** A subscript that may be evaluated twice: itself, or a temporary that a new statement assigns. */
    private Expr evaluatedOnce(Expr subscript, List<Statement> into) {
        if (isRepeatable(subscript)) {
            return subscript;
        }
        String temporary = "%" + ++temporaries;
        Span span = subscript.span();
        into.add(new Statement.Assign(new Target(temporary, null, span), subscript, span));
        return new Expr.Variable(temporary, span);
    }

    private boolean isRepeatable(Expr expr) {
        for (Expr child : expr.children()) {
            if (!isRepeatable(child)) {
                return false;
            }
        }
        return expr instanceof Expr.BuiltinCall call
                ? imports.isPure(call.name()) && !imports.isHostFunction(call.name())
                : !(expr instanceof Expr.FunctionCall);
    }

    private Statement multiAssign(MultiAssignContext statement) {
        List<Target> targets = new ArrayList<>(statement.targets.size());
        for (TargetContext target : statement.targets) {
            targets.add(target(target));
        }
        Expr call = expressions.build(statement.expression());
        if (!(call instanceof Expr.Call)) {
            throw new ScriptError(
                            "only the results of a call can be assigned to a list of targets",
                            "assign each variable in a statement of its own")
                    .at(tokens.span(statement.getStart(), statement.end));
        }
        return new Statement.MultiAssign(List.copyOf(targets), call, tokens.span(statement));
    }

    private Target target(TargetContext target) {
        return new Target(
                variable(target.getStart()),
                target.subscripts() == null ? null : expressions.subscripts(target.subscripts()),
                tokens.span(target));
    }

    private Statement rangeLoop(ForContext loop) {
        String variable = variable(loop.variable);
        Range range = range(loop.range());
        Span header = tokens.span(loop.getStart(), loop.end);
        if (loop.PARFOR() == null) {
            return new Statement.For(variable, range, body(loop.body()), header);
        }
        ParforOptions options = ParforParameters.read(loop.parameters, expressions, tokens);
        return new Statement.Parfor(variable, range, options, body(loop.body()), header);
    }

    private Range range(RangeContext range) {
        Expr first = expressions.build(range.from);
        if (range.to != null) {
            return new LoopRange(first, expressions.build(range.to), null);
        }
        if (first instanceof Expr.Call call && range.getStart().getText().equals("seq")) {
            List<Expr> bounds = call.children();
            boolean positional = true;
            for (Argument argument : call.arguments()) {
                positional &= argument.name() == null;
            }
            if (positional && (bounds.size() == 2 || bounds.size() == 3)) {
                return bounds.size() == 2
                        ? new UnitSequence(bounds.get(0), bounds.get(1))
                        : new LoopRange(bounds.get(0), bounds.get(1), bounds.get(2));
            }
        }
        throw new ScriptError(
                        "a loop runs over `a:b`, `seq(a, b)` or `seq(a, b, step)`, written just so",
                        "to visit the cells of a vector v, loop over 1:nrow(v) and read as.scalar(v[i])")
                .at(tokens.span(range));
    }

    private UserFunction function(SimpleContext definition) {
        Token name = definition.getStart();
        if (definition.target().subscripts() != null || definition.operator.getType() == DmlParser.ADD_ASSIGN) {
            throw new ScriptError("a function is not a value", "define it as `name = function(...) { ... }`")
                    .at(tokens.span(name, definition.operator));
        }
        FunctionContext function = definition.function();
        for (ParameterContext result : function.results) {
            if (result.expression() != null) {
                throw new ScriptError("a result cannot have a default", "assign it at the start of the body")
                        .at(tokens.span(result));
            }
        }
        return new UserFunction(
                file.shownName(plainName(name)),
                parameters(function.parameters),
                parameters(function.results),
                statements(function.block().statements),
                tokens.span(name));
    }

    private List<UserFunction.Parameter> parameters(List<ParameterContext> written) {
        List<UserFunction.Parameter> parameters = new ArrayList<>(written.size());
        Set<String> names = new HashSet<>();
        for (ParameterContext parameter : written) {
            Token token = parameter.NAME().getSymbol();
            String name = variable(token);
            if (!names.add(name)) {
                throw new ScriptError("`" + name + "` is declared twice", "rename one of them").at(tokens.span(token));
            }
            ValueType type = TypeNames.read(parameter.type(), tokens);
            Expr defaultValue = parameter.expression() == null ? null : expressions.build(parameter.expression());
            parameters.add(new UserFunction.Parameter(name, type, defaultValue, tokens.span(token)));
        }
        return List.copyOf(parameters);
    }

    private String path(Token string) {
        return Literals.string(string.getText(), tokens.span(string));
    }

    /** The name of a variable that is being given a value. */
    private String variable(Token token) {
        String name = plainName(token);
        if (Literals.constant(name) != null) {
            throw new ScriptError("`" + name + "` is a constant and cannot be assigned", "choose another name")
                    .at(tokens.span(token));
        }
        return name;
    }

    private String plainName(Token token) {
        String name = token.getText();
        if (name.contains("::")) {
            throw new ScriptError("`" + name + "` can only be called", "choose a name without `::`")
                    .at(tokens.span(token));
        }
        return name;
    }
}
