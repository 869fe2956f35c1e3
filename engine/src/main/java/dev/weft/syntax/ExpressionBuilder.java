package dev.weft.syntax;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Precedence;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.syntax.DmlParser.ArgumentContext;
import dev.weft.syntax.DmlParser.ArgumentsContext;
import dev.weft.syntax.DmlParser.ExpressionContext;
import dev.weft.syntax.DmlParser.ListContext;
import dev.weft.syntax.DmlParser.OperandContext;
import dev.weft.syntax.DmlParser.RangeContext;
import dev.weft.syntax.DmlParser.SubscriptsContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the expressions of one file from its parse tree. */
public final class ExpressionBuilder {
    private final ScriptFile file;
    private final Tokens tokens;
    private final Map<String, String> scriptArguments;
    private int enclosingOperators;

    public ExpressionBuilder(ScriptFile file, Map<String, String> scriptArguments) {
        this.file = file;
        this.tokens = file.tokens();
        this.scriptArguments = scriptArguments;
    }

    public Expr build(ExpressionContext expression) {
        int operators = expression.operators.size();
        for (OperandContext operand : expression.operands) {
            operators += operand.prefixes.size();
        }
        enclosingOperators += operators;
        if (enclosingOperators > Limits.OPERATORS) {
            throw new ScriptError(
                            "this expression has more operators than the limit of " + Limits.OPERATORS,
                            "split it into several statements")
                    .at(tokens.span(expression.getStart()));
        }
        Expr built = new Chain(expression).operandOf(null);
        enclosingOperators -= operators;
        return built;
    }

    public Expr call(Token name, ArgumentsContext written) {
        String key = file.resolve(name);
        List<Argument> arguments = new ArrayList<>(written.items.size());
        for (ArgumentContext item : written.items) {
            Expr value = item.list() == null ? build(item.expression()) : list(item.list());
            arguments.add(new Argument(item.NAME() == null ? null : item.NAME().getText(), value));
        }
        return key == null
                ? new Expr.BuiltinCall(name.getText(), List.copyOf(arguments), tokens.span(name))
                : new Expr.FunctionCall(key, List.copyOf(arguments), tokens.span(name));
    }

    public Subscripts subscripts(SubscriptsContext subscripts) {
        return new Subscripts(subscript(subscripts.rows), subscript(subscripts.cols));
    }

    private Subscript subscript(@Nullable RangeContext range) {
        return range == null
                ? Subscript.ALL
                : new Subscript(build(range.from), range.to == null ? null : build(range.to));
    }

    private Expr list(ListContext list) {
        List<Argument> items = new ArrayList<>(list.items.size());
        for (ExpressionContext item : list.items) {
            items.add(new Argument(null, build(item)));
        }
        return new Expr.BuiltinCall("list", List.copyOf(items), tokens.span(list));
    }

    private Expr atom(OperandContext operand) {
        Token atom = operand.atom;
        Span span = tokens.span(atom);
        return switch (atom.getType()) {
            case DmlParser.INT -> new Expr.Literal(Literals.integer(atom.getText(), span), span);
            case DmlParser.DOUBLE -> new Expr.Literal(new DoubleValue(Double.parseDouble(atom.getText())), span);
            case DmlParser.STRING -> new Expr.Literal(new StringValue(Literals.string(atom.getText(), span)), span);
            case DmlParser.BOOLEAN ->
                new Expr.Literal(BooleanValue.of(atom.getText().equals("TRUE")), span);
            case DmlParser.ARGUMENT -> scriptArgument(atom, null);
            case DmlParser.IFDEF -> scriptArgument(operand.ARGUMENT().getSymbol(), operand.expression());
            case DmlParser.NAME -> named(operand, span);
            default -> build(operand.expression());
        };
    }

    private Expr named(OperandContext operand, Span span) {
        if (operand.arguments() != null) {
            return call(operand.atom, operand.arguments());
        }
        String name = operand.atom.getText();
        Scalar constant = Literals.constant(name);
        Expr value = constant == null ? new Expr.Variable(name, span) : new Expr.Literal(constant, span);
        return operand.subscripts() == null
                ? value
                : new Expr.Index(value, subscripts(operand.subscripts()), tokens.span(operand.atom, operand.getStop()));
    }

    private Expr scriptArgument(Token argument, @Nullable ExpressionContext fallback) {
        String name = argument.getText().substring(1);
        String text = scriptArguments.get(name);
        if (text != null) {
            return new Expr.Literal(Literals.argument(text), tokens.span(argument));
        }
        if (fallback != null) {
            return build(fallback);
        }
        String how = Character.isDigit(name.charAt(0))
                ? "as value " + name + " after -args"
                : "with -nvargs " + name + "=...";
        throw new ScriptError(
                        "the argument `$" + name + "` was not given",
                        "pass it " + how + ", or give it a default with ifdef($" + name + ", ...)")
                .at(tokens.span(argument));
    }

    private static Expr negate(Expr operand, Span span) {
        if (operand instanceof Expr.Literal literal) {
            if (literal.value() instanceof DoubleValue number) {
                return new Expr.Literal(new DoubleValue(-number.value()), span);
            }
            if (literal.value() instanceof IntValue number && number.value() != Long.MIN_VALUE) {
                return new Expr.Literal(new IntValue(-number.value()), span);
            }
        }
        return new Expr.Unary(UnaryOp.NEGATE, operand, span);
    }

    /** Null for {@code %*%}, which does not work cell by cell. */
    private static @Nullable BinaryOp cellOperator(Token operator) {
        String text = operator.getText();
        return BinaryOp.spelled(text.equals("&&") || text.equals("||") ? text.substring(1) : text);
    }

    /** Groups a flat chain of operands and operators by precedence climbing. */
    private final class Chain {
        private final ExpressionContext chain;
        private int nextOperand;
        private int nextPrefix;

        Chain(ExpressionContext chain) {
            this.chain = chain;
        }

        /** Reads as far as the right operand of an operator reaches or, with none, to the end. */
        Expr operandOf(@Nullable Precedence owner) {
            Expr left = prefixed();
            while (nextOperand < chain.operands.size()) {
                Token operator = chain.operators.get(nextOperand - 1);
                BinaryOp op = cellOperator(operator);
                Precedence level = op == null ? Precedence.MATRIX_PRODUCT : Precedence.of(op);
                if (owner != null && !level.takesOperandFrom(owner)) {
                    break;
                }
                Expr right = operandOf(level);
                left = op == null
                        ? new Expr.Product(ProductForm.PLAIN, left, right, tokens.span(operator))
                        : new Expr.Binary(op, left, right, tokens.span(operator));
            }
            return left;
        }

        private Expr prefixed() {
            OperandContext operand = chain.operands.get(nextOperand);
            if (nextPrefix == operand.prefixes.size()) {
                nextOperand++;
                nextPrefix = 0;
                return atom(operand);
            }
            Token prefix = operand.prefixes.get(nextPrefix++);
            if (prefix.getType() == DmlParser.NOT) {
                return new Expr.Unary(UnaryOp.NOT, operandOf(Precedence.NOT), tokens.span(prefix));
            }
            Expr signed = operandOf(Precedence.SIGN);
            return prefix.getText().equals("-") ? negate(signed, tokens.span(prefix)) : signed;
        }
    }
}
