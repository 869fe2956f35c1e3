package dev.weft.kernel.cellwise;

import static dev.weft.kernel.strip.CellSamples.assertSameBits;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.operator.CellChain.BinaryStep;
import dev.weft.kernel.operator.CellChain.SelectStep;
import dev.weft.kernel.operator.CellChain.Step;
import dev.weft.kernel.operator.CellChain.UnaryStep;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.CellSamples;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FusedKernelTest {
    private static final int INPUTS = 5;
    private static final Source SOURCE = new Source("chain.dml", "");

    /** Often linear, since those steps merge with one another. */
    private static final BinaryOp[] LINEAR = {BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY};

    private static final CellChain DOUBLE_AND_ADD = new CellChain(
            2, List.of(new BinaryStep(BinaryOp.ADD, 0, 0, null), new BinaryStep(BinaryOp.ADD, 2, 1, null)), null);

    private final Workspace plain = CellSamples.workspace();

    @Test
    void anyChainActsLikeItsStepsOneByOne() {
        Workspace warm = CellSamples.warmWorkspace(plain.budget());
        int fused = 0;
        int refused = 0;
        for (int seed = 0; seed < 4000; seed++) {
            CellSamples samples = new CellSamples(seed);
            CellChain chain = chain(samples);
            FusedKernel kernel = new FusedKernel(chain);
            for (int call = 0; call < 3; call++) {
                Value[] inputs = inputs(samples, samples.shape(seed % 10 == 0 ? 5000 : 200));
                fused += ChainLayout.of(chain, inputs, ChainLayout.Repeating.AS_IN_SCRIPTS, null) == null ? 0 : 1;
                refused += check(chain, kernel, inputs, samples, warm) ? 0 : 1;
            }
        }
        assertThat(fused).isGreaterThan(4000);
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void largeChainsGiveTheSameBitsOnAnyThreadCount() {
        Shape[] shapes = {new Shape(270_000, 1), new Shape(14_000, 19), new Shape(260, 1030), new Shape(3, 90_000)};
        try (ThreadBudget budget = new ThreadBudget(4)) {
            Workspace shared = CellSamples.warmWorkspace(budget);
            for (int seed = 0; seed < 32; seed++) {
                CellSamples samples = new CellSamples(seed);
                CellChain chain = chain(samples);
                check(chain, new FusedKernel(chain), inputs(samples, shapes[seed % shapes.length]), samples, shared);
            }
        }
    }

    @Test
    void fusesASparseTermOfADenseSumButNoSparseFactor() {
        CellSamples samples = new CellSamples(1);
        Shape shape = new Shape(300, 10);
        Value[] inputs = {samples.dense(shape), samples.sparse(shape)};
        for (BinaryOp op : LINEAR) {
            CellChain chain = new CellChain(
                    2, List.of(new BinaryStep(op, 0, 1, null), new BinaryStep(BinaryOp.DIVIDE, 2, 0, null)), null);
            assertThat(ChainLayout.of(chain, inputs, ChainLayout.Repeating.AS_IN_SCRIPTS, null) != null)
                    .isEqualTo(op != BinaryOp.MULTIPLY);
            check(chain, new FusedKernel(chain), inputs, samples, plain);
        }
    }

    @Test
    void aVeryLongChainNeedsNoDeepStack() {
        List<Step> steps = IntStream.range(0, 50_000)
                .<Step>mapToObj(i -> new BinaryStep(BinaryOp.ADD, i + 1, 0, null))
                .toList();
        Value[] inputs = {DenseMatrix.column(1, 2), DenseMatrix.column(0, 0)};
        assertSameBits(
                new FusedKernel(new CellChain(2, steps, null)).run(inputs, plain), DenseMatrix.column(50_000, 100_000));
    }

    @Test
    void aChainWithoutStepsCopiesItsInput() {
        Matrix input = DenseMatrix.column(1, 2);
        Matrix result = (Matrix) new FusedKernel(new CellChain(1, List.of(), null)).run(new Value[] {input}, plain);
        assertSameBits(result, input);
        assertThat(result.sharesStorageWith(input)).isFalse();
    }

    @Test
    void writesInPlaceUnlessAnotherInputOverlapsTheTarget() {
        for (int seed = 0; seed < 2000; seed++) {
            CellSamples samples = new CellSamples(seed);
            DenseMatrix whole = samples.dense(new Shape(6, 7));
            int rows = 1 + samples.below(4);
            int cols = 1 + samples.below(4);
            Region to = new Region(samples.below(7 - rows), samples.below(8 - cols), rows, cols);
            int otherRows = samples.below(3) == 0 ? 1 : rows;
            Region from = new Region(samples.below(7 - otherRows), samples.below(8 - cols), otherRows, cols);
            Value[] inputs = {whole.slice(to), whole.slice(from)};
            boolean isSafe = from.equals(to) || from.intersect(to) == null;
            Matrix expected = isSafe
                    ? whole.copy().assign(to.row(), to.col(), (Matrix) stepByStep(DOUBLE_AND_ADD, inputs))
                    : whole.copy();

            assertThat(new FusedKernel(DOUBLE_AND_ADD).runInto(inputs, whole.slice(to), plain))
                    .isEqualTo(isSafe);
            assertSameBits(whole, expected);
        }
    }

    @Test
    void writesNothingIntoAnotherShape() {
        DenseMatrix target = DenseMatrix.allocate(1, 2);
        FusedKernel kernel = new FusedKernel(DOUBLE_AND_ADD);
        assertThat(kernel.runInto(new Value[] {DenseMatrix.column(1, 2), new IntValue(1)}, target, plain))
                .isFalse();
        assertThat(kernel.runInto(new Value[] {new IntValue(1), new IntValue(1)}, target, plain))
                .isFalse();
        assertThat(target.array()).containsOnly(0);
    }

    /** Whether the chain has a value. */
    private boolean check(
            CellChain chain, FusedKernel kernel, Value[] inputs, CellSamples samples, Workspace workspace) {
        Value[] moved = Arrays.stream(inputs).map(samples::moved).toArray(Value[]::new);
        Value expected;
        try {
            expected = stepByStep(chain, inputs);
        } catch (ScriptError error) {
            assertThatThrownBy(() -> kernel.run(moved, workspace))
                    .hasMessage(error.getMessage())
                    .isInstanceOfSatisfying(
                            ScriptError.class,
                            actual -> assertThat(actual.span()).isEqualTo(error.span()));
            return false;
        }
        assertSameBits(kernel.run(moved, workspace), expected);
        if (expected instanceof Matrix matrix) {
            DenseMatrix target = (DenseMatrix) samples.moved(DenseMatrix.allocate(matrix.rows(), matrix.cols()));
            assertThat(kernel.runInto(inputs, target, workspace)).isTrue();
            assertSameBits(target, expected);
        }
        return true;
    }

    private Value stepByStep(CellChain chain, Value[] inputs) {
        List<Value> values = new ArrayList<>(List.of(inputs));
        for (Step step : chain.steps()) {
            Value[] read = Arrays.stream(step.operands()).mapToObj(values::get).toArray(Value[]::new);
            try {
                values.add(
                        step instanceof UnaryStep unary
                                ? Cells.unary(unary.op(), read[0], plain)
                                : step instanceof BinaryStep binary
                                        ? Cells.binary(binary.op(), read[0], read[1], plain)
                                        : Cells.select(read[0], read[1], read[2], plain));
            } catch (ScriptError e) {
                throw e.at(requireNonNull(step.span()));
            }
        }
        Value last = values.get(values.size() - 1);
        Aggregation aggregation = chain.aggregation();
        return aggregation == null ? last : Aggregates.of(aggregation, last, plain);
    }

    private static Value[] inputs(CellSamples samples, Shape shape) {
        Value rare = switch (samples.below(30)) {
            case 0 -> new StringValue("text");
            case 1 -> samples.sparse(shape);
            case 2 -> new IntValue(Long.MAX_VALUE);
            default -> samples.operand(shape);
        };
        return new Value[] {
            rare,
            samples.operand(shape),
            new DoubleValue(samples.number()),
            samples.operand(shape),
            samples.dense(shape)
        };
    }

    private static CellChain chain(CellSamples samples) {
        List<Step> steps = new ArrayList<>();
        for (int count = 1 + samples.below(10); steps.size() < count; ) {
            int registers = INPUTS + steps.size();
            int recent = Math.max(INPUTS - 1, registers - 1 - samples.below(2));
            int any = samples.below(3) == 0 ? 2 : samples.below(registers);
            Span span = new Span(SOURCE, 1, registers, 1);
            steps.add(
                    switch (samples.below(12)) {
                        case 0 ->
                            new UnaryStep(samples.oneOf(UnaryOp.values()), samples.below(2) == 0 ? recent : any, span);
                        case 1 -> new UnaryStep(UnaryOp.NEGATE, recent, span);
                        case 2 -> new SelectStep(recent, any, samples.below(2) == 0 ? 2 : INPUTS - 1, span);
                        case 3, 4 -> new BinaryStep(samples.oneOf(BinaryOp.values()), recent, any, span);
                        case 5, 6 ->
                            new BinaryStep(samples.oneOf(LINEAR), any, samples.below(2) == 0 ? recent : 2, span);
                        default -> new BinaryStep(samples.oneOf(LINEAR), recent, any, span);
                    });
        }
        List<Aggregation> aggregations = AggregatesTest.aggregations();
        return new CellChain(
                INPUTS, steps, samples.below(2) == 0 ? null : aggregations.get(samples.below(aggregations.size())));
    }
}
