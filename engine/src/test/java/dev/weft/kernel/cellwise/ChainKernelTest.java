package dev.weft.kernel.cellwise;

import static dev.weft.kernel.strip.CellSamples.assertSameBits;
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
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.CellSamples;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChainKernelTest {
    private static final List<Operator> INPUTS =
            Stream.generate(Operator::input).limit(5).toList();
    private static final Source SOURCE = new Source("chain.dml", "");

    /** Often linear, since those steps merge with one another. */
    private static final BinaryOp[] LINEAR = {BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY};

    private static final FusedRegion DOUBLE_AND_ADD = doubleAndAdd();

    private final Workspace plain = CellSamples.workspace();

    @Test
    void anyChainActsLikeItsStepsOneByOne() {
        Workspace warm = CellSamples.warmWorkspace(plain.budget());
        int fused = 0;
        int refused = 0;
        for (int seed = 0; seed < 4000; seed++) {
            CellSamples samples = new CellSamples(seed);
            FusedRegion chain = chain(samples);
            ChainKernel kernel = new ChainKernel(chain);
            for (int call = 0; call < 3; call++) {
                Value[] inputs = inputs(chain, samples, samples.shape(seed % 10 == 0 ? 5000 : 200));
                fused += ChainLayout.of(chain, inputs, null) == null ? 0 : 1;
                refused += check(chain, kernel, inputs, samples, warm) ? 0 : 1;
            }
        }
        assertThat(fused).isGreaterThan(4000);
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void generatedLoopsActLikeTheStepsThatTheyReplace() {
        int compared = 0;
        for (int seed = 0; seed < 1000; seed++) {
            CellSamples samples = new CellSamples(seed);
            FusedRegion chain = chain(samples);
            Value[] inputs = inputs(chain, samples, samples.shape(seed % 10 == 0 ? 5000 : 300));
            ChainLayout layout = chain.last().isCellWise() ? ChainLayout.of(chain, inputs, null) : null;
            if (layout != null && layout.beforehand.length == 0) {
                Value[] moved = Arrays.stream(inputs).map(samples::moved).toArray(Value[]::new);
                DenseMatrix target = (DenseMatrix) samples.moved(samples.dense(layout.shape));
                Sweep.store(CellSamples.withGeneratedLoops(layout.program, moved), moved, target, plain);
                assertSameBits(target, stepByStep(chain, inputs));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(200);
    }

    @Test
    void largeChainsGiveTheSameBitsOnAnyThreadCount() {
        Shape[] shapes = {new Shape(270_000, 1), new Shape(14_000, 19), new Shape(260, 1030), new Shape(3, 90_000)};
        try (ThreadBudget budget = new ThreadBudget(4)) {
            Workspace shared = CellSamples.warmWorkspace(budget);
            for (int seed = 0; seed < 32; seed++) {
                CellSamples samples = new CellSamples(seed);
                FusedRegion chain = chain(samples);
                check(
                        chain,
                        new ChainKernel(chain),
                        inputs(chain, samples, shapes[seed % shapes.length]),
                        samples,
                        shared);
            }
        }
    }

    @Test
    void fusesASparseTermOfADenseSumButNoSparseFactor() {
        CellSamples samples = new CellSamples(1);
        Shape shape = new Shape(300, 10);
        Value[] inputs = {samples.dense(shape), samples.sparse(shape)};
        for (BinaryOp op : LINEAR) {
            Operator dense = Operator.input();
            Operator term = Operator.of(op, dense, Operator.input());
            FusedRegion chain = FusedRegion.of(term, Operator.of(BinaryOp.DIVIDE, term, dense));
            assertThat(ChainLayout.of(chain, inputs, null) != null).isEqualTo(op != BinaryOp.MULTIPLY);
            check(chain, new ChainKernel(chain), inputs, samples, plain);
        }
    }

    @Test
    void aVeryLongChainNeedsNoDeepStack() {
        Operator term = Operator.input();
        List<Operator> sums = new ArrayList<>(List.of(Operator.of(BinaryOp.ADD, Operator.input(), term)));
        while (sums.size() < 50_000) {
            sums.add(Operator.of(BinaryOp.ADD, sums.get(sums.size() - 1), term));
        }
        Value[] inputs = {DenseMatrix.column(0, 0), DenseMatrix.column(1, 2)};
        assertSameBits(
                new ChainKernel(FusedRegion.of(sums, FusedRegion.Rows.WHOLE)).run(inputs, plain),
                DenseMatrix.column(50_000, 100_000));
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

            assertThat(new ChainKernel(DOUBLE_AND_ADD).runInto(inputs, whole.slice(to), plain))
                    .isEqualTo(isSafe);
            assertSameBits(whole, expected);
        }
    }

    @Test
    void writesNothingIntoAnotherShape() {
        DenseMatrix target = DenseMatrix.allocate(1, 2);
        ChainKernel kernel = new ChainKernel(DOUBLE_AND_ADD);
        assertThat(kernel.runInto(new Value[] {DenseMatrix.column(1, 2), new IntValue(1)}, target, plain))
                .isFalse();
        assertThat(kernel.runInto(new Value[] {new IntValue(1), new IntValue(1)}, target, plain))
                .isFalse();
        assertThat(target.array()).containsOnly(0);
    }

    /** Whether the chain has a value. */
    private boolean check(
            FusedRegion chain, ChainKernel kernel, Value[] inputs, CellSamples samples, Workspace workspace) {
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

    private Value stepByStep(FusedRegion chain, Value[] inputs) {
        List<Value> values = new ArrayList<>(List.of(inputs));
        for (Operator step : chain.members) {
            Value[] read = step.operands.stream()
                    .map(chain::registerOf)
                    .map(values::get)
                    .toArray(Value[]::new);
            try {
                values.add(
                        step.operation instanceof UnaryOp unary
                                ? Cells.unary(unary, read[0], plain)
                                : step.operation instanceof BinaryOp binary
                                        ? Cells.binary(binary, read[0], read[1], plain)
                                        : step.operation instanceof Aggregation closing
                                                ? Aggregates.of(closing, read[0], plain)
                                                : Cells.select(read[0], read[1], read[2], plain));
            } catch (ScriptError e) {
                throw step.place(e);
            }
        }
        return values.get(values.size() - 1);
    }

    private static FusedRegion doubleAndAdd() {
        Operator first = Operator.input();
        Operator doubled = Operator.of(BinaryOp.ADD, first, first);
        return FusedRegion.of(doubled, Operator.of(BinaryOp.ADD, doubled, Operator.input()));
    }

    private static Value[] inputs(FusedRegion chain, CellSamples samples, Shape shape) {
        Value rare = switch (samples.below(30)) {
            case 0 -> new StringValue("text");
            case 1 -> samples.sparse(shape);
            case 2 -> new IntValue(Long.MAX_VALUE);
            default -> samples.operand(shape);
        };
        Value[] all = {
            rare,
            samples.operand(shape),
            new DoubleValue(samples.number()),
            samples.operand(shape),
            samples.dense(shape)
        };
        return chain.inputs.stream().map(input -> all[INPUTS.indexOf(input)]).toArray(Value[]::new);
    }

    private static FusedRegion chain(CellSamples samples) {
        List<Operator> all = new ArrayList<>(INPUTS);
        Operator number = INPUTS.get(2);
        Operator dense = INPUTS.get(4);
        for (int count = 1 + samples.below(10); count > 0; count--) {
            Operator recent = all.get(Math.max(INPUTS.size() - 1, all.size() - 1 - samples.below(2)));
            Operator any = samples.below(3) == 0 ? number : all.get(samples.below(all.size()));
            Operator step = switch (samples.below(12)) {
                case 0 -> Operator.of(samples.oneOf(UnaryOp.values()), samples.below(2) == 0 ? recent : any);
                case 1 -> Operator.of(UnaryOp.NEGATE, recent);
                case 2 -> Operator.of(TernaryOp.IF_ELSE, recent, any, samples.below(2) == 0 ? number : dense);
                case 3, 4 -> Operator.of(samples.oneOf(BinaryOp.values()), recent, any);
                case 5, 6 -> Operator.of(samples.oneOf(LINEAR), any, samples.below(2) == 0 ? recent : number);
                default -> Operator.of(samples.oneOf(LINEAR), recent, any);
            };
            all.add(new Operator(step.operation, step.operands, Fact.ANY, new Span(SOURCE, 1, all.size(), 1)));
        }
        List<Aggregation> aggregations = AggregatesTest.aggregations();
        if (samples.below(2) != 0) {
            all.add(Operator.of(aggregations.get(samples.below(aggregations.size())), all.get(all.size() - 1)));
        }
        return FusedRegion.of(all.subList(INPUTS.size(), all.size()), FusedRegion.Rows.WHOLE);
    }
}
