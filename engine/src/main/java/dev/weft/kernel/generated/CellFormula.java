package dev.weft.kernel.generated;

import dev.weft.kernel.operator.Operation;
import java.util.ArrayList;
import java.util.List;

/** Straight-line arithmetic on the cells at one position of some blocks. A value is named by its place in the list. */
public final class CellFormula {
    sealed interface Term {}

    record Cell(int block) implements Term {}

    /** The same for all cells, and given with each call. */
    record Parameter(int index) implements Term {}

    record Application(Operation operation, List<Integer> operands) implements Term {}

    private final List<Term> terms = new ArrayList<>();
    private final List<Integer> results = new ArrayList<>();
    private int inputs;
    private int parameters;

    /** The cell of the next input block. */
    public int input() {
        return add(new Cell(inputs++));
    }

    public int parameter() {
        return add(new Parameter(parameters++));
    }

    public int apply(Operation operation, Integer... operands) {
        return add(new Application(operation, List.of(operands)));
    }

    /** Writes a value to the next output block. Outputs are numbered after all inputs, and written after all are read. */
    public void output(int value) {
        results.add(value);
    }

    private int add(Term term) {
        terms.add(term);
        return terms.size() - 1;
    }

    List<Term> terms() {
        return terms;
    }

    List<Integer> results() {
        return results;
    }

    int inputs() {
        return inputs;
    }

    int blocks() {
        return inputs + results.size();
    }

    int parameters() {
        return parameters;
    }
}
