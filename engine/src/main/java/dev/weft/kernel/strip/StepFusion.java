package dev.weft.kernel.strip;

import static dev.weft.kernel.strip.StripStep.NO_REGISTER;

import dev.weft.data.Value;
import dev.weft.kernel.generated.CellFormula;
import dev.weft.kernel.generated.FormulaLoop;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.strip.StripStep.Coefficient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a run of steps into a {@link GeneratedStep}. Functions that go in stages, such as {@code exp}, stay steps between
 * such runs: their time is in their arithmetic, and in one loop they were measured to be no faster.
 */
final class StepFusion {
    /** C2 stops inlining in a large method, and then allocates every vector. */
    private static final int MOST_STEPS = 16;

    private final StripProgram program;
    private final CellFormula formula = new CellFormula();
    private final List<GeneratedStep.Input> inputs = new ArrayList<>();
    private final List<Coefficient> parameters = new ArrayList<>();

    /** The formula's value for what the steps so far would have left in a slot. */
    private final Map<Integer, Integer> contents = new HashMap<>();

    /** Loads get slots beyond the program's, since their own may still hold an input when the loop starts. */
    private int nextSlot;

    private StepFusion(StripProgram program) {
        this.program = program;
        this.nextSlot = program.slotCount();
    }

    /** The program with generated loops wherever it can have them. It holds while its {@link #squares} stay squares. */
    static StripProgram fuse(StripProgram program, Value[] values) {
        List<StripStep> steps = program.varying();
        List<StripStep> fused = new ArrayList<>();
        int slotCount = program.slotCount();
        for (int from = 0, to; from < steps.size(); from = to) {
            to = endOfRun(steps, from, values);
            if (to == from) {
                fused.add(steps.get(to++));
            } else {
                StepFusion fusion = new StepFusion(program);
                fused.add(fusion.stepFor(steps.subList(from, to), steps.subList(to, steps.size())));
                slotCount = Math.max(slotCount, fusion.nextSlot);
            }
        }
        List<StripStep> invariant = new ArrayList<>();
        for (StripStep step : program.invariant()) {
            if (isRead(step.out(), fused)) {
                invariant.add(step);
            }
        }
        return new StripProgram(invariant, fused, slotCount);
    }

    /** On average. Each loop has to be compiled, so a few long runs are worth more than many short ones. */
    static int stepsSavedPerLoop(StripProgram program, Value[] values) {
        List<StripStep> steps = program.varying();
        int saved = 0;
        int loops = 0;
        for (int from = 0, to; from < steps.size(); from = Math.max(to, from + 1)) {
            to = endOfRun(steps, from, values);
            if (to > from) {
                saved += to - from - 1;
                loops++;
            }
        }
        return saved / Math.max(1, loops);
    }

    /** The registers of the exponents that fusing with these values takes to be 2. */
    static List<Integer> squares(StripProgram program, Value[] values) {
        List<Integer> registers = new ArrayList<>();
        for (StripStep step : program.varying()) {
            if (step instanceof StripStep.Raise raise && raise.isSquare(values)) {
                registers.add(raise.exponentRegister());
            }
        }
        return registers;
    }

    /** A run ends with arithmetic: a load for some later step would gain nothing. */
    private static int endOfRun(List<StripStep> steps, int from, Value[] values) {
        int end = from;
        for (int i = from; i < Math.min(steps.size(), from + MOST_STEPS) && canFuse(steps.get(i), values); i++) {
            if (!(steps.get(i) instanceof StripStep.Load)) {
                end = i + 1;
            }
        }
        return end;
    }

    private static boolean canFuse(StripStep step, Value[] values) {
        if (step instanceof StripStep.Raise raise) {
            return raise.isSquare(values);
        }
        Operation operation = step instanceof StripStep.Unary unary
                ? unary.op()
                : step instanceof StripStep.Binary binary
                        ? binary.op()
                        : step instanceof StripStep.Select ? TernaryOp.IF_ELSE : null;
        return operation == null || FormulaLoop.supports(operation);
    }

    private static boolean isRead(int slot, List<StripStep> steps) {
        for (StripStep step : steps) {
            if (step.reads(slot)) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the steps reads what the slot holds before them. */
    private static boolean isLive(int slot, List<StripStep> steps) {
        for (StripStep step : steps) {
            if (step.reads(slot) || step.out() == slot) {
                return step.reads(slot);
            }
        }
        return false;
    }

    private GeneratedStep stepFor(List<StripStep> run, List<StripStep> later) {
        List<Integer> written = new ArrayList<>();
        for (StripStep step : run) {
            int value = valueOf(step);
            contents.put(step.out(), value);
            written.remove(Integer.valueOf(step.out()));
            written.add(step.out());
        }
        int[] outputs = new int[written.size()];
        int count = 0;
        for (int i = 0; i < written.size(); i++) {
            if (i == written.size() - 1 || isLive(written.get(i), later)) {
                outputs[count++] = written.get(i);
                formula.output(valueIn(written.get(i)));
            }
        }
        return new GeneratedStep(new FormulaLoop(formula), inputs, parameters, Arrays.copyOf(outputs, count));
    }

    private int valueOf(StripStep step) {
        if (step instanceof StripStep.Load load) {
            return input(load.register(), nextSlot++);
        } else if (step instanceof StripStep.Scale scale) {
            return plus(times(scale.a(), scale.factor()), scale.addend());
        } else if (step instanceof StripStep.Combine sum) {
            int first = times(sum.a(), sum.aFactor());
            boolean subtracts = sum.bFactor().is(-1);
            int second = subtracts ? valueIn(sum.b()) : times(sum.b(), sum.bFactor());
            return plus(formula.apply(subtracts ? BinaryOp.SUBTRACT : BinaryOp.ADD, first, second), sum.addend());
        } else if (step instanceof StripStep.Raise square) {
            return formula.apply(BinaryOp.MULTIPLY, valueIn(square.base()), valueIn(square.base()));
        } else if (step instanceof StripStep.Unary unary) {
            return formula.apply(unary.op(), valueIn(unary.operand()));
        } else if (step instanceof StripStep.Binary binary) {
            return formula.apply(binary.op(), valueIn(binary.left()), valueIn(binary.right()));
        }
        StripStep.Select select = (StripStep.Select) step;
        return formula.apply(
                TernaryOp.IF_ELSE,
                valueIn(select.condition()),
                valueIn(select.whenTrue()),
                valueIn(select.whenFalse()));
    }

    private int times(int slot, Coefficient factor) {
        return factor.is(1) ? valueIn(slot) : formula.apply(BinaryOp.MULTIPLY, valueIn(slot), parameter(factor));
    }

    private int plus(int value, Coefficient addend) {
        return addend.is(-0.0) ? value : formula.apply(BinaryOp.ADD, value, parameter(addend));
    }

    private int valueIn(int slot) {
        Integer value = contents.get(slot);
        if (value == null) {
            value = valueBefore(slot);
            contents.put(slot, value);
        }
        return value;
    }

    private int valueBefore(int slot) {
        for (StripStep step : program.invariant()) {
            if (step instanceof StripStep.Fill fill && fill.out() == slot) {
                return parameter(new Coefficient(fill.register(), 1));
            }
        }
        return input(NO_REGISTER, slot);
    }

    private int input(int register, int slot) {
        inputs.add(new GeneratedStep.Input(register, slot));
        return formula.input();
    }

    private int parameter(Coefficient coefficient) {
        parameters.add(coefficient);
        return formula.parameter();
    }
}
