package dev.weft.program;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes expressions as DML, with only the parentheses that their grouping needs. */
public final class Printer {
    private final StringBuilder out = new StringBuilder();
    private final Writer writer = new Writer();

    private Printer() {}

    public static String text(Expr expr) {
        return new Printer().write(expr).toString();
    }

    public static String text(Target target) {
        Printer printer = new Printer();
        printer.out.append(target.name());
        if (target.subscripts() != null) {
            printer.subscripts(target.subscripts());
        }
        return printer.out.toString();
    }

    /** A simple statement, or the first line of a compound one. */
    public static String header(Statement statement) {
        if (statement instanceof Statement.RangeLoop loop) {
            Range range = loop.range();
            String step = range.step() == null ? "" : ", " + text(range.step());
            String values = range.truncates()
                    ? text(range.from()) + ":" + text(range.to())
                    : "seq(" + text(range.from()) + ", " + text(range.to()) + step + ")";
            return (loop instanceof Statement.Parfor ? "parfor (" : "for (") + loop.variable() + " in " + values + ")";
        }
        String value = text(statement.expressions().get(0));
        if (!statement.bodies().isEmpty()) {
            return (statement instanceof Statement.If ? "if (" : "while (") + value + ")";
        }
        StringJoiner targets = new StringJoiner(", ");
        for (Target target : statement.targets()) {
            targets.add(text(target));
        }
        if (statement instanceof Statement.Contribute contribution) {
            return "reduce " + targets + " by " + contribution.op().symbol() + " with " + value;
        }
        return statement instanceof Statement.Evaluate
                ? value
                : (statement instanceof Statement.Assign ? targets : "[" + targets + "]") + " = " + value;
    }

    /** A region as the expressions of its outputs, with the values that are used twice named ahead of them. */
    private static String region(FusedRegion region, List<Expr> inputs, Span span) {
        List<Operator> read = new ArrayList<>(region.outputs);
        for (Operator member : region.members) {
            read.addAll(member.operands);
        }
        int[] reads = new int[region.registers()];
        for (int register : region.registersOf(read)) {
            reads[register]++;
        }
        List<Expr> registers = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < reads.length; i++) {
            Expr value = i < inputs.size()
                    ? inputs.get(i)
                    : Operations.apply(
                            requireNonNull(region.member(i).operation), pick(registers, region.operands(i)), span);
            boolean shared = reads[i] > 1 && !value.children().isEmpty();
            text.append(shared ? "%c" + i + " = " + text(value) + "; " : "");
            registers.add(shared ? new Expr.Variable("%c" + i, span) : value);
        }
        return text
                + String.join(
                        ", ",
                        pick(registers, region.registersOf(region.outputs)).stream()
                                .map(Printer::text)
                                .toList());
    }

    private static List<Expr> pick(List<Expr> registers, int[] picked) {
        return Arrays.stream(picked).mapToObj(registers::get).toList();
    }

    private static Precedence precedence(Expr expr) {
        if (expr instanceof Expr.Binary binary) {
            return Precedence.of(binary.op());
        }
        if (expr instanceof Expr.Unary unary) {
            return switch (unary.op()) {
                case NEGATE -> Precedence.SIGN;
                case NOT -> Precedence.NOT;
                default -> Precedence.ATOM;
            };
        }
        if (expr instanceof Expr.Literal literal && spell(literal.value()).startsWith("-")) {
            return Precedence.SIGN;
        }
        return expr instanceof Expr.Product ? Precedence.MATRIX_PRODUCT : Precedence.ATOM;
    }

    /** A value that no literal spells is described in angle brackets. */
    private static String spell(Value value) {
        if (value instanceof StringValue string) {
            return '"' + Escapes.escape(string.text()) + '"';
        }
        return value instanceof Scalar scalar ? scalar.text().replace("Infinity", "Inf") : "<" + value.describe() + ">";
    }

    /** The built-in that stands for it. */
    public static String name(Aggregation aggregation) {
        String stem = switch (aggregation.statistic()) {
            case SUM -> "Sum";
            case MEAN -> "Mean";
            case MIN -> "Min";
            case MAX -> "Max";
            case PRODUCT -> "Prod";
            case VARIANCE -> "Var";
            case SD -> "Sd";
            case INDEX_MIN -> "IndexMin";
            case INDEX_MAX -> "IndexMax";
        };
        String plural = stem.startsWith("Index") ? stem : stem + "s";
        return switch (aggregation.axis()) {
            case ALL -> stem.toLowerCase(Locale.ROOT);
            case ROWS -> "row" + plural;
            case COLS -> "col" + plural;
        };
    }

    private StringBuilder write(Expr expr) {
        return expr.accept(writer);
    }

    private StringBuilder write(Expr expr, boolean parenthesized) {
        if (!parenthesized) {
            return write(expr);
        }
        out.append('(');
        return write(expr).append(')');
    }

    private StringBuilder infix(Expr left, String symbol, Precedence level, Expr right) {
        write(left, level.takesOperandFrom(precedence(left)));
        out.append(' ').append(symbol).append(' ');
        Precedence rightLevel = precedence(right);
        return write(right, rightLevel != Precedence.SIGN && !rightLevel.takesOperandFrom(level));
    }

    private StringBuilder call(String name, Expr expr) {
        List<Expr> arguments = expr.children();
        out.append(name).append('(');
        for (int i = 0; i < arguments.size(); i++) {
            out.append(i == 0 ? "" : ", ");
            if (expr instanceof Expr.Call call && call.arguments().get(i).name() != null) {
                out.append(call.arguments().get(i).name()).append('=');
            }
            write(arguments.get(i));
        }
        return out.append(')');
    }

    private StringBuilder subscripts(Subscripts subscripts) {
        out.append('[');
        subscript(subscripts.rows());
        out.append(", ");
        subscript(subscripts.cols());
        return out.append(']');
    }

    private void subscript(Subscript subscript) {
        if (subscript.from() != null) {
            write(subscript.from());
        }
        if (subscript.to() != null) {
            out.append(':');
            write(subscript.to());
        }
    }

    private final class Writer implements Expr.Visitor<StringBuilder> {
        @Override
        public StringBuilder literal(Expr.Literal expr) {
            return out.append(spell(expr.value()));
        }

        @Override
        public StringBuilder variable(Expr.Variable expr) {
            return out.append(expr.name());
        }

        @Override
        public StringBuilder unary(Expr.Unary expr) {
            Precedence level = precedence(expr);
            if (level == Precedence.ATOM) {
                return call(expr.op().symbol(), expr);
            }
            out.append(expr.op().symbol());
            return write(expr.operand(), level.takesOperandFrom(precedence(expr.operand())));
        }

        @Override
        public StringBuilder binary(Expr.Binary expr) {
            Precedence level = precedence(expr);
            String symbol = expr.op().symbol();
            return level == Precedence.ATOM ? call(symbol, expr) : infix(expr.left(), symbol, level, expr.right());
        }

        @Override
        public StringBuilder select(Expr.Select expr) {
            return call("ifelse", expr);
        }

        @Override
        public StringBuilder aggregate(Expr.Aggregate expr) {
            return call(name(expr.aggregation()), expr);
        }

        @Override
        public StringBuilder transpose(Expr.Transpose expr) {
            return call("t", expr);
        }

        @Override
        public StringBuilder product(Expr.Product expr) {
            Expr left = expr.left();
            Expr right = expr.right();
            return infix(
                    expr.form() == ProductForm.LEFT_TRANSPOSED ? new Expr.Transpose(left, left.span()) : left,
                    "%*%",
                    Precedence.MATRIX_PRODUCT,
                    expr.form() == ProductForm.RIGHT_TRANSPOSED ? new Expr.Transpose(right, right.span()) : right);
        }

        @Override
        public StringBuilder index(Expr.Index expr) {
            write(expr.target(), precedence(expr.target()) != Precedence.ATOM);
            return subscripts(expr.subscripts());
        }

        @Override
        public StringBuilder builtinCall(Expr.BuiltinCall expr) {
            return call(expr.name(), expr);
        }

        @Override
        public StringBuilder functionCall(Expr.FunctionCall expr) {
            return call(expr.name(), expr);
        }

        @Override
        public StringBuilder planned(Expr.Planned expr) {
            String label = expr.instruction().label();
            return expr.instruction() instanceof Instruction.Fused fused
                    ? out.append(label + "{" + region(fused.region(), expr.inputs(), expr.span()) + "}")
                    : call(label, expr);
        }
    }
}
