package dev.weft.exec.trace;

import dev.weft.data.Value;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.operator.Fact;
import dev.weft.lineage.Stage;
import dev.weft.optimize.BlockInputs;
import dev.weft.optimize.BlockPlanner;
import dev.weft.optimize.Blocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script's top level under {@code -lineage}: the blocks of any other run, with a word to the tracer around each stage. */
public final class TracedBody implements Step {
    private final Unit unit;
    private final List<Stage> stages;
    private final List<List<Step>> steps = new ArrayList<>();

    public TracedBody(Unit unit, List<Stage> stages) {
        this.unit = unit;
        this.stages = stages;
        for (Stage stage : stages) {
            List<Step> blocks = new ArrayList<>();
            for (Blocks.Block block : stage.blocks()) {
                blocks.add(StepBuilder.block(unit, block));
            }
            steps.add(blocks);
        }
    }

    @Override
    public void run(SymbolTable table) {
        Tracer tracer = (Tracer) table.context.output;
        for (int i = 0; i < stages.size(); i++) {
            tracer.begin(stages.get(i), isFused(stages.get(i), table), table.context);
            for (Step step : steps.get(i)) {
                step.run(table);
            }
            tracer.end(table.context);
        }
    }

    /** Whether leaving a statement out of the stage could change how the others round. */
    private boolean isFused(Stage stage, SymbolTable table) {
        if (!stage.isBasicBlock()) {
            return false;
        }
        Blocks.Block block = stage.blocks().get(0);
        BlockInputs inputs = new BlockInputs(block.statements(), block.scope());
        @Nullable Value[] values = new Value[inputs.names().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = table.peek(unit.slot(inputs.names().get(i)));
        }
        long[] signature = inputs.sign(values);
        Map<String, Fact> facts = inputs.facts(signature);
        return stage.mayWeighSums()
                || (stage.multiplies() && BlockInputs.isExact(signature))
                || (BlockPlanner.hasMatrixWork(block.statements(), facts)
                        && BlockPlanner.plan(unit.run.program(), block.statements(), facts, block.scope())
                                .goesInBlocks());
    }
}
