package dev.weft.exec.codegen;

import dev.weft.analysis.FactFlow;
import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.RangeCursor;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.task.IterationRange;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.ScriptError;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Compiles a loop over scalars and single cells into one method, with its variables in unboxed locals. */
final class LoopCompiler {
    /** HotSpot leaves a longer method to its interpreter, which is slower than Weft's own. */
    private static final int MOST_CODE_BYTES = 7990;

    private static final int ITERATIONS_PER_POLL = 2048;
    private static final int POLLS_PER_CALL = 256;
    private static final String VALUE = Type.getDescriptor(Value.class);

    /** The locals of a loop over ints: its variable's next value, the step, and how many iterations are left. */
    private record Counter(int next, int step, int left) {}

    private final Statement.Loop root;
    private final Label exit = new Label();
    private final LoopTyping typing;
    private final Assembler out;
    private final ExpressionCompiler expressions;
    private final List<Blocks.Block> delegated = new ArrayList<>();

    private LoopCompiler(Statement.Loop root, LoopTyping typing, MethodVisitor method) {
        this.root = root;
        this.typing = typing;
        this.out = new Assembler(method);
        this.expressions = new ExpressionCompiler(out, typing);
    }

    /**
     * Compiles a loop for the types at its entry.
     *
     * @param entry the facts of the variables that the loop may read before it assigns them
     * @param fractional whether the loop's variable is a double
     * @return null if it would not pay, or is too long
     */
    static @Nullable CompiledLoop compile(
            Run run, Statement.Loop loop, Scope inside, Map<String, Fact> entry, boolean fractional) {
        if (Statement.loopDepth(List.of(loop)) > FactFlow.DEEPEST_TRACKED_NEST) {
            return null;
        }
        try {
            return nodesIn(loop) > MOST_CODE_BYTES ? null : assemble(run, loop, inside, entry, fractional);
        } catch (LimitExceededException tooManyLocalsAndJumps) {
            return null;
        }
    }

    static int nodesIn(Statement.Loop loop) {
        int[] nodes = {0};
        Statement.forEach(List.of(loop), statement -> {
            for (Expr expr : statement.expressions()) {
                expr.forEachNode(node -> nodes[0]++);
            }
        });
        return nodes[0];
    }

    private static @Nullable CompiledLoop assemble(
            Run run, Statement.Loop loop, Scope inside, Map<String, Fact> entry, boolean fractional) {
        LoopTyping typing = new LoopTyping(run, loop, entry, fractional);
        boolean boxesCounter =
                loop instanceof Statement.RangeLoop counted && !typing.unboxed().contains(counted.variable());
        if (boxesCounter || !typing.pays(loop, inside)) {
            return null;
        }
        String object = Type.getInternalName(Object.class);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        String name =
                Type.getInternalName(CompiledLoop.class) + "$Line" + loop.span().line();
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, object, new String[] {
            Type.getInternalName(CompiledLoop.Code.class)
        });
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, object, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        String descriptor = Type.getMethodDescriptor(
                Type.BOOLEAN_TYPE,
                Type.getType(Linkage.class),
                Type.getType(SymbolTable.class),
                Type.getType(Cursor.class));
        MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC, "run", descriptor, null, null);
        LoopCompiler compiler = new LoopCompiler(loop, typing, method);
        if (compiler.method(loop, inside, entry.keySet(), fractional) > MOST_CODE_BYTES) {
            return null;
        }
        method.visitMaxs(0, 0);
        return new CompiledLoop(
                load(writer.toByteArray()), compiler.out.variables, compiler.out.sites, compiler.delegated);
    }

    /** As a hidden class, so that it is unloaded with the run. */
    private static CompiledLoop.Code load(byte[] bytecode) {
        try {
            Class<?> generated =
                    MethodHandles.lookup().defineHiddenClass(bytecode, true).lookupClass();
            return (CompiledLoop.Code) generated.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot load a compiled loop", e);
        }
    }

    /** Returns the length of the code. The set-up comes last, once it is known which locals the loop needs. */
    private int method(Statement.Loop loop, Scope inside, Set<String> inputs, boolean fractional) {
        Label setUp = new Label();
        Label start = new Label();
        Label handler = new Label();
        Label end = new Label();
        out.code.visitTryCatchBlock(start, handler, handler, Type.getInternalName(ScriptError.class));
        out.jump(Opcodes.GOTO, setUp);
        out.mark(start);
        if (loop instanceof Statement.RangeLoop counted) {
            cursorLoop(counted, inside, fractional);
        } else {
            whileLoop((Statement.While) loop, inside);
        }
        out.op(Opcodes.ICONST_1);
        out.mark(exit);
        Set<String> results = Names.assignedIn(List.of(loop));
        results.retainAll(inside.liveAfter());
        spill(results);
        out.op(Opcodes.IRETURN);

        out.mark(handler);
        out.local(Opcodes.ALOAD, Assembler.LINKAGE);
        out.op(Opcodes.SWAP);
        out.local(Opcodes.ILOAD, Assembler.SITE);
        out.local(Opcodes.ILOAD, Assembler.PARFOR);
        out.local(Opcodes.LLOAD, Assembler.PARFOR_VALUE);
        out.call(
                Linkage.class,
                "place",
                "(" + Type.getDescriptor(ScriptError.class) + "IIJ)" + Type.getDescriptor(ScriptError.class));
        out.op(Opcodes.ATHROW);

        out.mark(setUp);
        setUp(loop, inputs);
        out.jump(Opcodes.GOTO, start);
        out.mark(end);
        return end.getOffset();
    }

    private void setUp(Statement.Loop loop, Set<String> inputs) {
        out.enter(loop.span());
        leaveParfor();
        out.op(Opcodes.LCONST_0);
        out.local(Opcodes.LSTORE, Assembler.PARFOR_VALUE);
        refuel();
        out.push(POLLS_PER_CALL);
        out.local(Opcodes.ISTORE, Assembler.POLLS_LEFT);
        for (String variable : typing.unboxed()) {
            if (inputs.contains(variable)) {
                reload(variable);
            } else {
                out.op(Opcodes.DCONST_0);
                out.store(NumberKind.NONE, out.number(variable));
            }
        }
        for (String matrix : out.matrices()) {
            out.pushLinkage(matrix);
            out.callLinkage("access", "I)" + Type.getDescriptor(CellAccess.class));
            out.local(Opcodes.ASTORE, out.matrix(matrix));
        }
    }

    private void reload(String variable) {
        Assembler.Unboxed number = out.number(variable);
        out.pushLinkage(variable);
        out.callLinkage("load", "I)" + VALUE);
        out.op(Opcodes.DUP);
        out.callStatic(NumberKind.class, "tagOf", "(" + VALUE + ")I");
        out.local(Opcodes.ISTORE, number.tag());
        out.op(Opcodes.DUP);
        out.callStatic(NumberKind.class, "longOf", "(" + VALUE + ")J");
        out.local(Opcodes.LSTORE, number.whole());
        out.callStatic(NumberKind.class, "doubleOf", "(" + VALUE + ")D");
        out.local(Opcodes.DSTORE, number.real());
    }

    private void spill(Set<String> variables) {
        for (String variable : variables) {
            if (typing.unboxed().contains(variable)) {
                out.pushLinkage(variable);
                out.push(out.number(variable));
                out.callLinkage("spill", "IIJD)V");
            }
        }
    }

    private void statements(List<Statement> statements, Scope scope) {
        for (Blocks.Block block : Blocks.split(statements, scope)) {
            if (!typing.compiles(block.statements())) {
                delegate(block);
                continue;
            }
            for (Statement statement : block.statements()) {
                if (statement instanceof Statement.Parfor loop) {
                    parfor(loop, block);
                } else if (Blocks.isCompound(statement)) {
                    compound(statement, block.scope());
                } else {
                    simple(statement);
                }
            }
        }
    }

    private void delegate(Blocks.Block block) {
        Set<String> mentioned = Names.mentionedIn(block.statements());
        Set<String> assigned = Names.assignedIn(block.statements());
        spill(mentioned);
        out.pushLinkage();
        out.push(delegated.size());
        out.callLinkage("delegate", "I)V");
        delegated.add(block);
        for (String variable : mentioned) {
            if (typing.unboxed().contains(variable) && assigned.contains(variable)) {
                reload(variable);
            } else {
                rebind(variable);
            }
        }
    }

    private void simple(Statement statement) {
        Expr value = statement.expressions().get(0);
        if (statement instanceof Statement.Evaluate && typing.isKnownMatrix(value)) {
            out.pushLinkage(((Expr.Variable) value.children().get(0)).name());
            out.pushSite(value.children().get(0).span());
            out.callLinkage("read", "II)V");
            return;
        }
        if (statement instanceof Statement.Evaluate) {
            expressions.hold(value);
            return;
        }
        Target target = statement.targets().get(0);
        boolean contributes = statement instanceof Statement.Contribute;
        if (target.subscripts() != null) {
            out.local(Opcodes.ALOAD, out.matrix(target.name()));
            expressions.pushDouble(value);
            expressions.pushSubscripts(target.subscripts());
            out.pushSite(contributes ? statement : target.span());
            out.call(CellAccess.class, contributes ? "contribute" : "set", "(DJJI)V");
        } else if (contributes) {
            Assembler.Unboxed number = expressions.hold(value);
            out.enter(statement);
            out.pushLinkage(target.name());
            out.local(Opcodes.ILOAD, Assembler.SITE);
            out.push(number);
            out.callLinkage("contribute", "IIIJD)V");
        } else {
            expressions.store(value, out.number(target.name()));
        }
    }

    private void compound(Statement statement, Scope scope) {
        if (statement instanceof Statement.If branch) {
            Label otherwise = new Label();
            Label done = new Label();
            expressions.pushBoolean(branch.condition());
            out.jump(Opcodes.IFEQ, otherwise);
            statements(branch.whenTrue(), scope);
            out.jump(Opcodes.GOTO, done);
            out.mark(otherwise);
            statements(branch.whenFalse(), scope);
            out.mark(done);
            return;
        }
        int delegatedBefore = delegated.size();
        Map<String, Integer> wereSparse = beginFills((Statement.Loop) statement);
        if (statement instanceof Statement.While loop) {
            whileLoop(loop, scope.inside(loop));
        } else {
            forLoop((Statement.For) statement, scope.inside((Statement.For) statement));
        }
        if (delegated.size() > delegatedBefore) {
            out.pushLinkage();
            out.push(scope.loops().size());
            out.callLinkage("endLoop", "I)V");
        }
        wereSparse.forEach(this::endFill);
    }

    /** Returns, for each matrix that the loop fills, the local that tells whether it was sparse. */
    private Map<String, Integer> beginFills(Statement.Loop loop) {
        Map<String, Integer> wereSparse = new LinkedHashMap<>();
        for (String matrix : Densification.filledBy(loop)) {
            int local = out.newLocal(Type.INT_TYPE);
            out.pushLinkage(matrix);
            out.callLinkage("beginFill", "I)Z");
            out.local(Opcodes.ISTORE, local);
            wereSparse.put(matrix, local);
        }
        return wereSparse;
    }

    private void endFill(String matrix, int wasSparse) {
        Label done = new Label();
        out.local(Opcodes.ILOAD, wasSparse);
        out.jump(Opcodes.IFEQ, done);
        out.pushLinkage(matrix);
        out.callLinkage("endFill", "I)V");
        rebind(matrix);
        out.mark(done);
    }

    private void rebind(String variable) {
        if (typing.indexed().contains(variable)) {
            out.local(Opcodes.ALOAD, out.matrix(variable));
            out.call(CellAccess.class, "rebind", "()V");
        }
    }

    private void whileLoop(Statement.While loop, Scope inside) {
        repeat(loop, inside, done -> {
            expressions.pushBoolean(loop.condition());
            out.jump(Opcodes.IFEQ, done);
        });
    }

    private void cursorLoop(Statement.RangeLoop loop, Scope inside, boolean fractional) {
        repeat(loop, inside, done -> {
            advance(Assembler.CURSOR, done);
            assignVariable(loop, Assembler.CURSOR, fractional);
        });
    }

    private void advance(int cursor, Label done) {
        out.local(Opcodes.ALOAD, cursor);
        out.call(Cursor.class, "advance", "()Z");
        out.jump(Opcodes.IFEQ, done);
    }

    private void assignVariable(Statement.RangeLoop loop, int cursor, boolean fractional) {
        out.local(Opcodes.ALOAD, cursor);
        if (fractional) {
            out.call(Cursor.class, "fraction", "()D");
        } else {
            out.code.visitFieldInsn(Opcodes.GETFIELD, Type.getInternalName(Cursor.class), "value", "J");
        }
        out.store(fractional ? NumberKind.DOUBLE : NumberKind.INT, out.number(loop.variable()));
    }

    private void forLoop(Statement.For loop, Scope inside) {
        if (typing.countsInInts(loop)) {
            intLoop(loop, inside, count(loop.range()));
        } else {
            sequenceLoop(loop, inside);
        }
    }

    /** Only the values tell whether the variable is an int, so this loop has a cursor of its own. */
    private void sequenceLoop(Statement.For loop, Scope inside) {
        Range range = loop.range();

        for (Expr bound : loop.expressions()) {
            out.push(expressions.hold(bound));
            out.callStatic(NumberKind.class, "box", "(IJD)" + VALUE);
        }
        if (range.step() == null) {
            out.op(Opcodes.ACONST_NULL);
        }
        out.enter(Objects.requireNonNullElse(range.step(), range.to()).span());
        out.callStatic(
                RangeCursor.class, "overSequence", "(" + VALUE.repeat(3) + ")" + Type.getDescriptor(Cursor.class));
        int cursor = out.newLocal(Type.getType(Cursor.class));
        out.local(Opcodes.ASTORE, cursor);
        repeat(loop, inside, done -> {
            Label whole = new Label();
            Label assigned = new Label();
            advance(cursor, done);
            out.local(Opcodes.ALOAD, cursor);
            out.call(Cursor.class, "isFractional", "()Z");
            out.jump(Opcodes.IFEQ, whole);
            assignVariable(loop, cursor, true);
            out.jump(Opcodes.GOTO, assigned);
            out.mark(whole);
            assignVariable(loop, cursor, false);
            out.mark(assigned);
        });
    }

    /** Has the loop twice: as a {@code for}, and in the interpreter for the entries that its guard does not admit. */
    private void parfor(Statement.Parfor loop, Blocks.Block block) {
        Label interpreted = new Label();
        Label done = new Label();
        Counter counter = count(loop.range());
        if (!typing.isProven(loop)) {
            spill(Liveness.atHead(loop, Set.of()));
        }
        out.pushLinkage();
        out.push(delegated.size());
        out.pushSite(loop);
        out.local(Opcodes.LLOAD, counter.next);
        out.local(Opcodes.LLOAD, counter.step);
        out.local(Opcodes.LLOAD, counter.left);
        out.callLinkage("admits", "IIJJJ)Z");
        out.jump(Opcodes.IFEQ, interpreted);
        Map<String, Integer> wereSparse = beginFills(loop);
        out.pushSite(loop);
        out.local(Opcodes.ISTORE, Assembler.PARFOR);
        intLoop(loop, block.scope().inside(loop), counter);
        leaveParfor();
        wereSparse.forEach(this::endFill);
        out.jump(Opcodes.GOTO, done);
        out.mark(interpreted);
        delegate(block);
        out.mark(done);
    }

    private void leaveParfor() {
        out.op(Opcodes.ICONST_M1);
        out.local(Opcodes.ISTORE, Assembler.PARFOR);
    }

    /** Evaluates a range of ints. */
    private Counter count(Range range) {
        int next = out.newLocal(Type.LONG_TYPE);
        int step = out.newLocal(Type.LONG_TYPE);
        int left = out.newLocal(Type.LONG_TYPE);
        expressions.pushLong(range.from());
        out.local(Opcodes.LSTORE, next);
        expressions.pushLong(range.to());
        out.local(Opcodes.LSTORE, left);
        if (range.step() == null) {
            out.local(Opcodes.LLOAD, next);
            out.local(Opcodes.LLOAD, left);
            out.callStatic(IterationRange.class, "stepToward", "(JJ)J");
        } else {
            expressions.pushLong(range.step());
        }
        out.local(Opcodes.LSTORE, step);
        out.enter(Objects.requireNonNullElse(range.step(), range.to()).span());
        out.local(Opcodes.LLOAD, next);
        out.local(Opcodes.LLOAD, left);
        out.local(Opcodes.LLOAD, step);
        out.callStatic(IterationRange.class, "count", "(JJJ)J");
        out.local(Opcodes.LSTORE, left);
        return new Counter(next, step, left);
    }

    private void intLoop(Statement.RangeLoop loop, Scope inside, Counter counter) {
        int next = counter.next;
        int step = counter.step;
        int left = counter.left;
        repeat(loop, inside, done -> {
            out.local(Opcodes.LLOAD, left);
            out.op(Opcodes.DUP2);
            out.op(Opcodes.LCONST_1);
            out.op(Opcodes.LSUB);
            out.local(Opcodes.LSTORE, left);
            out.op(Opcodes.LCONST_0);
            out.op(Opcodes.LCMP);
            out.jump(Opcodes.IFLE, done);
            out.local(Opcodes.LLOAD, next);
            if (loop instanceof Statement.Parfor) {
                out.op(Opcodes.DUP2);
                out.local(Opcodes.LSTORE, Assembler.PARFOR_VALUE);
            }
            out.op(Opcodes.DUP2);
            out.store(NumberKind.INT, out.number(loop.variable()));
            out.local(Opcodes.LLOAD, step);
            out.op(Opcodes.LADD);
            out.local(Opcodes.LSTORE, next);
        });
    }

    /** The header starts an iteration, or jumps to its label if there is none. */
    @SuppressWarnings("ReferenceEquality")
    private void repeat(Statement.Loop loop, Scope inside, Consumer<Label> header) {
        Label top = new Label();
        Label again = new Label();
        Label done = new Label();
        out.mark(top);
        header.accept(done);
        statements(loop.body(), inside);
        out.code.visitIincInsn(Assembler.FUEL, -1);
        out.local(Opcodes.ILOAD, Assembler.FUEL);
        out.jump(Opcodes.IFGT, again);
        out.pushLinkage();
        out.callLinkage("poll", ")V");
        refuel();
        out.code.visitIincInsn(Assembler.POLLS_LEFT, -1);
        out.mark(again);
        if (loop == root) {
            out.local(Opcodes.ILOAD, Assembler.POLLS_LEFT);
            out.jump(Opcodes.IFGT, top);
            out.op(Opcodes.ICONST_0);
            out.jump(Opcodes.GOTO, exit);
        } else {
            out.jump(Opcodes.GOTO, top);
        }
        out.mark(done);
    }

    private void refuel() {
        out.push(ITERATIONS_PER_POLL);
        out.local(Opcodes.ISTORE, Assembler.FUEL);
    }
}
