package dev.weft.kernel.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ListValue;
import dev.weft.data.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cell-wise operators, aggregates and products that run together. Only the values of its outputs need ever be stored.
 *
 * <p>Each value has a register. The inputs come first, in the order in which they are first read, and then the members.
 */
public final class FusedRegion {
    /** How a region goes through the rows of its inputs. */
    public enum Rows {
        /** Each member has the value that it would have alone. */
        WHOLE,

        /** A block of rows at a time, as each member's {@link RowRole} says. Sums are added up block by block. */
        IN_BLOCKS,

        /**
         * Each row belongs to another iteration of a loop, and gets the value that it would have alone. So a column holds
         * each iteration's number, an aggregate of all cells gives a column, and vectors are repeated on either side.
         * The number of rows is not known ahead, so such a region stays on the strips.
         */
        ITERATIONS
    }

    public final List<Operator> inputs;

    /** Each comes after its operands. */
    public final List<Operator> members;

    public final List<Operator> outputs;
    public final Rows rows;

    /** For {@link Rows#IN_BLOCKS}. The last block also takes the rows that are left over. */
    public final int blockRows;

    private final Map<Operator, Integer> registers = new IdentityHashMap<>();
    private final int[][] operands;

    public FusedRegion(List<Operator> members, List<Operator> outputs, Rows rows, int blockRows) {
        Set<Operator> seen = new HashSet<>(members);
        List<Operator> read = new ArrayList<>();
        for (Operator member : members) {
            for (Operator operand : member.operands) {
                if (seen.add(operand)) {
                    registers.put(operand, read.size());
                    read.add(operand);
                }
            }
        }
        this.inputs = List.copyOf(read);
        this.members = List.copyOf(members);
        this.outputs = List.copyOf(outputs);
        this.rows = rows;
        this.blockRows = blockRows;
        this.operands = new int[read.size() + members.size()][];
        for (Operator member : members) {
            operands[registers.size()] = registersOf(member.operands);
            registers.put(member, registers.size());
        }
    }

    /** The region whose one output is its last member. */
    public static FusedRegion of(List<Operator> members, Rows rows) {
        return new FusedRegion(members, members.subList(members.size() - 1, members.size()), rows, 0);
    }

    public static FusedRegion of(Operator... members) {
        return of(List.of(members), Rows.WHOLE);
    }

    public int registers() {
        return operands.length;
    }

    public int registerOf(Operator operator) {
        return requireNonNull(registers.get(operator));
    }

    public int[] registersOf(List<Operator> operators) {
        int[] found = new int[operators.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = registerOf(operators.get(i));
        }
        return found;
    }

    public Operator member(int register) {
        return members.get(register - inputs.size());
    }

    /** The registers that a member reads, from left to right. The array must not be changed. */
    public int[] operands(int register) {
        return operands[register];
    }

    public Operator last() {
        return members.get(members.size() - 1);
    }

    /** Whether it is a chain that no aggregate closes. */
    public boolean isCellWise() {
        return rows == Rows.WHOLE && last().isCellWise();
    }

    /** What a kernel gives for these values of the outputs. */
    public static Value pack(Value[] results) {
        return results.length == 1 ? results[0] : ListValue.of(Arrays.asList(results));
    }

    /** The value of each output, from what its kernel gave. */
    public List<Value> results(Value given) {
        return outputs.size() == 1 ? List.of(given) : ((ListValue) given).entries();
    }
}
