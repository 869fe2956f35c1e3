package dev.weft.exec.codegen;

import dev.weft.analysis.Extent;
import dev.weft.analysis.Names;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.TypeRule;
import dev.weft.program.Expr;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Emits expressions over numbers. It calls the same methods of the operator table as the interpreter, chosen by the same
 * {@link TypeRule}, so both give the same bits. Where a type is known only at run time, it tests the tags.
 */
final class ExpressionCompiler {
    private final Assembler out;
    private final LoopTyping typing;

    ExpressionCompiler(Assembler out, LoopTyping typing) {
        this.out = out;
        this.typing = typing;
    }

    void pushDouble(Expr expr) {
        push(expr, NumberKind.DOUBLE);
    }

    /** Truncated toward zero. */
    void pushLong(Expr expr) {
        push(expr, NumberKind.INT);
    }

    void pushBoolean(Expr expr) {
        push(expr, NumberKind.BOOLEAN);
    }

    /** Leaves the value in locals, which are the variable's own if it is one. */
    Assembler.Unboxed hold(Expr expr) {
        if (expr instanceof Expr.Variable variable) {
            return out.number(variable.name());
        }
        Assembler.Unboxed held = out.newNumber();
        store(expr, held);
        return held;
    }

    void store(Expr expr, Assembler.Unboxed into) {
        NumberKind kind = typing.kind(expr);
        if (kind != NumberKind.TAGGED) {
            push(expr, kind);
            out.store(kind, into);
        } else if (expr instanceof Expr.Variable variable) {
            out.copy(out.number(variable.name()), into);
        } else if (expr instanceof Expr.Select select) {
            choose(select, chosen -> out.copy(chosen, into));
        } else if (expr instanceof Expr.Planned conversion) {
            store(conversion.inputs().get(0), into);
        } else {
            byTags(expr, result -> out.store(result, into));
        }
    }

    private void push(Expr expr, NumberKind wanted) {
        NumberKind kind = typing.kind(expr);
        if (expr instanceof Expr.Literal literal && wanted != NumberKind.BOOLEAN) {
            Scalar value = (Scalar) literal.value();
            out.push(wanted == NumberKind.INT ? (Object) value.asLong() : (Object) value.asDouble());
        } else if (kind == NumberKind.TAGGED || expr instanceof Expr.Variable) {
            load(hold(expr), kind, wanted);
        } else {
            convert(compute(expr, kind), kind);
            convert(kind, wanted);
        }
    }

    private void load(Assembler.Unboxed number, NumberKind kind, NumberKind wanted) {
        if (kind == NumberKind.TAGGED && wanted == NumberKind.INT) {
            out.push(number);
            out.callStatic(NumberKind.class, "truncate", "(IJD)J");
        } else if (kind == NumberKind.INT || (kind == NumberKind.BOOLEAN && wanted != NumberKind.DOUBLE)) {
            out.local(Opcodes.LLOAD, number.whole());
            convert(NumberKind.INT, wanted);
        } else {
            out.local(Opcodes.DLOAD, number.real());
            convert(NumberKind.DOUBLE, wanted);
        }
    }

    /** Converts the top of the stack, where a cell is a double. */
    private void convert(NumberKind from, NumberKind to) {
        if (from == to) {
            return;
        }
        if (to == NumberKind.BOOLEAN) {
            out.callStatic(NumberKind.class, "isTrue", from == NumberKind.INT ? "(J)Z" : "(D)Z");
        } else if (to == NumberKind.INT) {
            out.op(from == NumberKind.BOOLEAN ? Opcodes.I2L : Opcodes.D2L);
        } else if (from == NumberKind.INT || from == NumberKind.BOOLEAN) {
            out.op(from == NumberKind.INT ? Opcodes.L2D : Opcodes.I2D);
        }
    }

    /** Pushes the value of a node whose kind is known. Returns what it pushed. */
    private NumberKind compute(Expr expr, NumberKind kind) {
        if (expr instanceof Expr.Literal) {
            pushDouble(expr);
            return NumberKind.DOUBLE;
        }
        if (expr instanceof Expr.Unary || expr instanceof Expr.Binary) {
            return operate(expr, kind);
        }
        if (expr instanceof Expr.Select select) {
            NumberKind pushed = kind == NumberKind.INT ? kind : NumberKind.DOUBLE;
            choose(select, chosen -> load(chosen, pushed, pushed));
            return pushed;
        }
        if (expr instanceof Expr.Index index) {
            out.local(Opcodes.ALOAD, out.matrix(((Expr.Variable) index.target()).name()));
            pushSubscripts(index.subscripts());
            out.pushSite(index.span());
            out.call(CellAccess.class, "get", "(JJI)D");
            return NumberKind.DOUBLE;
        }
        String measured = Names.measuredBy(expr);
        if (measured != null) {
            Extent extent = Extent.of((Expr.BuiltinCall) expr);
            out.local(Opcodes.ALOAD, out.matrix(measured));
            out.pushSite(expr.span());
            out.call(
                    CellAccess.class,
                    extent == Extent.ROWS ? "rows" : extent == Extent.COLS ? "cols" : "cells",
                    "(I)J");
            return NumberKind.INT;
        }
        push(expr.children().get(0), kind);
        return kind;
    }

    /** A position that is left empty has only one choice. */
    void pushSubscripts(Subscripts subscripts) {
        for (Subscript subscript : List.of(subscripts.rows(), subscripts.cols())) {
            if (subscript.from() == null) {
                out.op(Opcodes.LCONST_1);
            } else {
                pushLong(subscript.from());
            }
        }
    }

    private NumberKind operate(Expr expr, NumberKind kind) {
        boolean mayBeInts = typeRule(expr).takesInts();
        boolean areInts = mayBeInts;
        for (Expr operand : expr.children()) {
            mayBeInts &= typing.kind(operand).mayBeInt();
            areInts &= typing.kind(operand) == NumberKind.INT;
        }
        if (mayBeInts && !areInts) {
            byTags(expr, result -> convert(result, kind));
            return kind;
        }
        if (!areInts && kind == NumberKind.DOUBLE && isWholeDivision(expr)) {
            return divide(
                    expr,
                    List.of(hold(expr.children().get(0)), hold(expr.children().get(1))));
        }
        NumberKind operands =
                areInts ? NumberKind.INT : typeRule(expr) == TypeRule.LOGIC ? NumberKind.BOOLEAN : NumberKind.DOUBLE;
        out.pushConstant(operator(expr));
        for (Expr operand : expr.children()) {
            push(operand, operands);
        }
        return call(expr, operands);
    }

    /** Runs the operation on ints if all its operands turn out to be ints, else on doubles. */
    private void byTags(Expr expr, Consumer<NumberKind> useResult) {
        List<Assembler.Unboxed> operands = new ArrayList<>();
        for (Expr operand : expr.children()) {
            operands.add(hold(operand));
        }
        Label onDoubles = new Label();
        Label done = new Label();
        for (Assembler.Unboxed operand : operands) {
            out.local(Opcodes.ILOAD, operand.tag());
            out.op(Opcodes.ICONST_0 + NumberKind.INT.ordinal());
            out.jump(Opcodes.IF_ICMPNE, onDoubles);
        }
        for (NumberKind kind : List.of(NumberKind.INT, NumberKind.DOUBLE)) {
            if (kind == NumberKind.DOUBLE && isWholeDivision(expr)) {
                useResult.accept(divide(expr, operands));
                continue;
            }
            out.pushConstant(operator(expr));
            for (Assembler.Unboxed operand : operands) {
                load(operand, kind, kind);
            }
            useResult.accept(call(expr, kind));
            if (kind == NumberKind.INT) {
                out.jump(Opcodes.GOTO, done);
                out.mark(onDoubles);
            }
        }
        out.mark(done);
    }

    private static boolean isWholeDivision(Expr expr) {
        return expr instanceof Expr.Binary binary && binary.op().isWholeDivision();
    }

    /** The operands go with their tags, since a large int beside a double must not be rounded first. */
    private NumberKind divide(Expr expr, List<Assembler.Unboxed> operands) {
        out.pushConstant(operator(expr));
        for (Assembler.Unboxed operand : operands) {
            out.push(operand);
        }
        out.callStatic(NumberKind.class, "divide", "(" + Type.getDescriptor(BinaryOp.class) + "IJDIJD)D");
        return NumberKind.DOUBLE;
    }

    /** {@code ifelse} evaluates all three. */
    private void choose(Expr.Select select, Consumer<Assembler.Unboxed> useChosen) {
        Assembler.Unboxed condition = hold(select.condition());
        Assembler.Unboxed whenTrue = hold(select.whenTrue());
        Assembler.Unboxed whenFalse = hold(select.whenFalse());
        Label otherwise = new Label();
        Label done = new Label();
        load(condition, NumberKind.DOUBLE, NumberKind.BOOLEAN);
        out.jump(Opcodes.IFEQ, otherwise);
        useChosen.accept(whenTrue);
        out.jump(Opcodes.GOTO, done);
        out.mark(otherwise);
        useChosen.accept(whenFalse);
        out.mark(done);
    }

    private static TypeRule typeRule(Expr expr) {
        return expr instanceof Expr.Binary binary
                ? binary.op().typeRule()
                : ((Expr.Unary) expr).op().typeRule();
    }

    private static Enum<?> operator(Expr expr) {
        return expr instanceof Expr.Binary binary ? binary.op() : ((Expr.Unary) expr).op();
    }

    /** Calls the method of the operator on the stack, on the operands above it. Returns the kind of its result. */
    private NumberKind call(Expr expr, NumberKind operands) {
        NumberKind result = typeRule(expr).givesTruth() ? NumberKind.BOOLEAN : operands;
        if (result == NumberKind.INT) {
            out.enter(expr.span());
        }
        String method = operands == NumberKind.INT
                ? result == NumberKind.INT ? "ofInts" : "holdsForInts"
                : result == NumberKind.DOUBLE ? "apply" : "holds";
        String descriptor = "(" + letter(operands).repeat(expr.children().size()) + ")" + letter(result);
        out.call(operator(expr).getDeclaringClass(), method, descriptor);
        return result;
    }

    private static String letter(NumberKind kind) {
        return kind == NumberKind.INT ? "J" : kind == NumberKind.BOOLEAN ? "Z" : "D";
    }
}
