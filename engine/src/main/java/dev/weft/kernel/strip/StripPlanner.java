package dev.weft.kernel.strip;

import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.StripProgram.Role;
import dev.weft.kernel.strip.StripStep.Coefficient;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the fused steps of a chain into loops. A slot is used again as soon as its last reader has run.
 *
 * <p>Sums, differences, negations and products with numbers gather into {@code a * k + b * m + c}, which is one loop.
 * That keeps every bit: the operations stay in order, and the factors of 1 and -1 that fill the gaps are exact.
 */
public final class StripPlanner {
    private static final int NO_SLOT = -1;

    private record Term(int register, Coefficient factor) {
        Term negated() {
            return new Term(register, factor.negated());
        }
    }

    /** A value whose loop is put off, in case its only reader can do the work in its own. */
    private record Linear(
            Term first, @Nullable Term second, @Nullable Coefficient addend) {}

    private final FusedRegion chain;
    private final Role[] roles;
    private final int[] readsLeft;
    private final int[] slots;
    private final @Nullable Linear[] putOff;
    private final Deque<Integer> freeSlots = new ArrayDeque<>();
    private final List<StripStep> invariant = new ArrayList<>();
    private final List<StripStep> varying = new ArrayList<>();
    private int slotCount;

    private StripPlanner(FusedRegion chain, Role[] roles) {
        this.chain = chain;
        this.roles = roles;
        this.readsLeft = new int[roles.length];
        this.slots = new int[roles.length];
        this.putOff = new Linear[roles.length];
        Arrays.fill(slots, NO_SLOT);
    }

    /** There is a role for each register but that of a closing aggregate, and the last is {@link Role#FUSED}. */
    public static StripProgram plan(FusedRegion chain, Role[] roles) {
        return new StripPlanner(chain, roles).plan();
    }

    private StripProgram plan() {
        int last = roles.length - 1;
        readsLeft[last] = 1;
        for (int register = last; register >= chain.inputs.size(); register--) {
            if (isComputed(register)) {
                for (int operand : chain.operands(register)) {
                    readsLeft[operand]++;
                }
            }
        }
        for (int register = chain.inputs.size(); register <= last; register++) {
            if (isComputed(register)) {
                plan(register, chain.member(register).operation, chain.operands(register));
            }
        }
        slotOf(last);
        return new StripProgram(invariant, varying, slotCount);
    }

    private void plan(int register, @Nullable Operation operation, int[] operands) {
        Linear linear = asLinear(operation, operands);
        if (linear != null) {
            putOff[register] = linear;
            if (readsLeft[register] > 1) {
                slotOf(register);
            }
        } else if (operation instanceof UnaryOp op) {
            varying.add(new StripStep.Unary(op, slotOf(operands[0]), define(register, operands)));
        } else if (operation instanceof BinaryOp op) {
            int left = slotOf(operands[0]);
            varying.add(
                    op == BinaryOp.POWER && isNumber(operands[1])
                            ? new StripStep.Raise(left, operands[1], define(register, operands[0]))
                            : new StripStep.Binary(op, left, slotOf(operands[1]), define(register, operands)));
        } else {
            varying.add(new StripStep.Select(
                    slotOf(operands[0]), slotOf(operands[1]), slotOf(operands[2]), define(register, operands)));
        }
    }

    private boolean isComputed(int register) {
        return roles[register] == Role.FUSED && readsLeft[register] > 0;
    }

    private boolean isNumber(int register) {
        return roles[register] == Role.NUMBER;
    }

    private @Nullable Linear asLinear(@Nullable Operation operation, int[] operands) {
        if (!(operation instanceof BinaryOp op)) {
            return operation == UnaryOp.NEGATE ? new Linear(asTerm(operands[0]).negated(), null, null) : null;
        }
        int left = operands[0];
        int right = operands[1];
        return switch (op) {
            case MULTIPLY -> isNumber(right) ? product(left, right) : isNumber(left) ? product(right, left) : null;
            case ADD -> {
                if (isNumber(left) || isNumber(right)) {
                    yield plus(isNumber(right) ? left : right, new Coefficient(isNumber(right) ? right : left, 1));
                }
                yield new Linear(asTerm(left), asTerm(right), null);
            }
            case SUBTRACT -> {
                if (isNumber(right)) {
                    yield plus(left, new Coefficient(right, -1));
                }
                yield isNumber(left)
                        ? new Linear(asTerm(right).negated(), null, new Coefficient(left, 1))
                        : new Linear(asTerm(left), asTerm(right).negated(), null);
            }
            default -> null;
        };
    }

    private Linear product(int register, int factor) {
        return new Linear(settled(register, new Coefficient(factor, 1)), null, null);
    }

    private Linear plus(int register, Coefficient addend) {
        Linear linear = putOff[register];
        return linear != null && linear.addend() == null
                ? new Linear(linear.first(), linear.second(), addend)
                : new Linear(settled(register, Coefficient.ONE), null, addend);
    }

    private Term asTerm(int register) {
        Linear linear = putOff[register];
        return linear != null && linear.second() == null && linear.addend() == null
                ? linear.first()
                : settled(register, Coefficient.ONE);
    }

    /** A term never refers to a value that is put off, so planning does not recurse along a chain. */
    private Term settled(int register, Coefficient factor) {
        if (putOff[register] != null) {
            slotOf(register);
        }
        return new Term(register, factor);
    }

    /** Adds the loop that brings a register into a slot, unless it is in one. */
    private int slotOf(int register) {
        Linear linear = putOff[register];
        if (linear != null) {
            putOff[register] = null;
            varying.add(loopFor(register, linear));
        } else if (slots[register] == NO_SLOT && roles[register] == Role.MATRIX) {
            varying.add(new StripStep.Load(register, define(register)));
        } else if (slots[register] == NO_SLOT) {
            int slot = slotCount++;
            slots[register] = slot;
            invariant.add(isNumber(register) ? new StripStep.Fill(register, slot) : new StripStep.Load(register, slot));
        }
        return slots[register];
    }

    private StripStep loopFor(int register, Linear linear) {
        Term a = linear.first();
        Term b = linear.second();
        Coefficient addend = Objects.requireNonNullElse(linear.addend(), Coefficient.NOTHING);
        int aSlot = slotOf(a.register());
        return b == null
                ? new StripStep.Scale(aSlot, a.factor(), addend, define(register, a.register()))
                : new StripStep.Combine(
                        aSlot,
                        a.factor(),
                        slotOf(b.register()),
                        b.factor(),
                        addend,
                        define(register, a.register(), b.register()));
    }

    /** Finds a slot for a register, which may be that of an operand that nothing else reads. */
    private int define(int register, int... operands) {
        for (int operand : operands) {
            boolean varies = roles[operand] == Role.MATRIX || roles[operand] == Role.FUSED;
            if (--readsLeft[operand] == 0 && varies) {
                freeSlots.push(slots[operand]);
            }
        }
        slots[register] = freeSlots.isEmpty() ? slotCount++ : freeSlots.pop();
        return slots[register];
    }
}
