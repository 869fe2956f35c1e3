package dev.weft.tests.parfor;

import static dev.weft.tests.parfor.Code.number;
import static dev.weft.tests.parfor.Code.variable;

import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.TaskPartitioner;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes the statements of a loop. All values are small whole numbers, so that the order of a reduction changes no bit. */
final class LoopGenerator {
    private final Dice dice;
    private final Inputs inputs;
    private final Expressions make;
    private final String family;
    private final boolean nestsOften;

    /** Whether that code may never run. A dependent loop is refused at compile time all the same. */
    private boolean conditional;

    private LoopGenerator(Random random) {
        dice = new Dice(random);
        inputs = new Inputs(random);
        make = new Expressions(dice, inputs);
        family = dice.pick("+", "+", "+", "*", "min", "max");
        nestsOften = dice.chance(3);
    }

    static GeneratedLoop generate(Random random) {
        return new LoopGenerator(random).script();
    }

    private GeneratedLoop script() {
        int low = dice.below(3);
        int high = low + dice.below(7);
        boolean down = dice.chance(5);
        int from = down ? high : low;
        int to = down ? low : high;
        int step = (1 + dice.below(3)) * (down != dice.chance(15) ? -1 : 1);
        boolean stepped = dice.chance(3);
        IterationRange range = stepped ? IterationRange.of(from, to, step) : IterationRange.of(from, to);
        conditional = range.count() == 0;
        Code body = block(dice.pick(1, 2, 2, 3, 3, 4), 3);
        Code loop = loop("i", inputs.number(from), inputs.number(to), stepped ? inputs.number(step) : null, true, body);
        Code script = Code.block(List.of(inputs.code(), loop, inputs.printAll()));
        Code checksum = Expressions.whole("A", "sum")
                .op("+", Expressions.whole("B", "sum"))
                .op("+", variable("t"))
                .op("+", variable("u"));
        return new GeneratedLoop(script, checksum, range, inputs.values());
    }

    private Code block(int statements, int nesting) {
        return Code.block(
                Stream.generate(() -> statement(nesting)).limit(statements).toList());
    }

    private Code statement(int nesting) {
        if (nestsOften && nesting > 0 && make.depth() < Expressions.COUNTERS.size() && dice.chance(2)) {
            return innerLoop(nesting);
        }
        return switch (dice.below(nesting > 0 ? 24 : 17)) {
            case 0, 1, 2, 3, 4, 5 -> make.place(make.result()).fill(make.value());
            case 6, 7 -> updateOf(make.place(dice.pick("A", "B")));
            case 8, 9 -> reduction();
            case 10, 11 -> assign(dice.pick("t", "u"), make.value().op("%%", 5));
            case 12 -> dice.chance(2) ? blockThroughTemporaries() : runningPosition();
            case 13 -> scratch();
            case 14 ->
                dice.chance(3)
                        ? assign(
                                make.counter().text(),
                                number(8).op("-", make.counter()).call("abs", Math::abs))
                        : multiAssign();
            case 15 -> {
                Code value = make.value();
                yield Code.statement("print(" + value.text() + ")", value::run, value);
            }
            case 16 -> temporaryUnderConditions();
            case 17, 18, 19 ->
                branch(
                        make.condition(),
                        () -> block(1 + dice.below(2), nesting - 1),
                        dice.chance(3) ? () -> statement(nesting - 1) : null);
            case 20 -> whileLoop(nesting);
            default -> make.depth() < Expressions.COUNTERS.size() ? innerLoop(nesting) : statement(0);
        };
    }

    private static Code assign(String name, Code value) {
        return Code.statement(name + " = " + value.text(), oracle -> oracle.assign(name, value.run(oracle)), value)
                .with(new Code.Mention(name, Code.How.ASSIGN_WHOLE, ""));
    }

    private Code multiAssign() {
        Code value = make.value();
        return Code.statement(
                        "[t, u] = both(" + value.text() + ")",
                        oracle -> {
                            double argument = value.run(oracle);
                            oracle.assign("t", argument % 5);
                            oracle.assign("u", argument % 7);
                        },
                        value)
                .with(new Code.Mention("t", Code.How.ASSIGN_WHOLE, ""))
                .with(new Code.Mention("u", Code.How.ASSIGN_WHOLE, ""));
    }

    private Code blockThroughTemporaries() {
        Place.Ends ends = make.block();
        Place place = new Place(dice.pick("A", "B"), new Place.Ends(variable("lo"), variable("hi")), make.other());
        Code limit = inputs.number(Inputs.SIZE / 2);
        Code clip = branch(variable("hi").op(">=", limit), () -> assign("hi", limit), null);
        return Code.block(List.of(
                assign("lo", ends.from()),
                assign("hi", ends.to()),
                dice.chance(3) ? clip : Code.block(List.of()),
                place.fill(dice.chance(2) ? make.value() : place.sum().op("%%", 11))));
    }

    /** A subscript that an inner loop moves on, used in that loop and after it. */
    private Code runningPosition() {
        Code write = new Place(dice.pick("A", "B"), Place.Ends.at(variable("lo")), make.other()).fill(make.value());
        Code move = assign("lo", variable("lo").op("+", 1));
        Code body = dice.chance(3) ? move : Code.block(List.of(write, move));
        return Code.block(List.of(
                assign("lo", make.counter().op("*", 3).op("+", 1)),
                loop("pass", number(1), variable("k"), dice.chance(2) ? number(1) : null, false, body),
                dice.chance(2) ? write : Code.block(List.of())));
    }

    /** A matrix that is private unless its assignment is skipped. */
    private Code scratch() {
        Code filler = make.value();
        int rows = dice.pick(8, 8, 9);
        Code fresh = Code.statement(
                        "T = matrix(" + filler.text() + ", " + rows + ", 1)",
                        oracle -> oracle.assign("T", rows, 1, filler.run(oracle)),
                        filler)
                .with(new Code.Mention("T", Code.How.ASSIGN_WHOLE, ""));
        Code row = variable("j").op("%%", 8).op("+", 1);
        Code write = new Place("T", Place.Ends.at(row), Place.Ends.at(number(1))).fill(make.counter());
        return Code.block(List.of(
                dice.chance(3) ? branch(make.condition(), () -> fresh, null) : fresh,
                make.depth() == 1 ? loop("j", number(1), number(3), null, dice.chance(2), write) : write,
                make.place(make.result()).fill(Expressions.whole("T", "total"))));
    }

    private Code temporaryUnderConditions() {
        Code condition = make.condition();
        Code define = branch(condition, () -> assign("t", make.value().op("%%", 5)), null);
        Code use = branch(
                dice.chance(4) ? make.condition() : condition,
                () -> make.place(make.result()).fill(variable("t")),
                null);
        return Code.block(List.of(define, use));
    }

    private Code reduction() {
        Code value = operand();
        if (dice.chance(4)) {
            String spelling = dice.pick("text = text + ", "text += ") + value.text();
            return update("text", dice.chance(4) ? "text = " + value.text() + " + text" : spelling, "+", value);
        }
        String op = operator();
        return update("s", spellUpdate("s", "s", op, value), op, value);
    }

    private static Code update(String name, String spelling, String op, Code value) {
        return Code.statement(
                        spelling,
                        oracle -> oracle.assign(
                                name, Code.operation(op).applyAsDouble(oracle.read(name), value.run(oracle))),
                        value)
                .with(new Code.Mention(name, Code.How.ASSIGN_WHOLE, op.replace('-', '+')));
    }

    private Code updateOf(Place place) {
        String op = operator();
        Code value = operand();
        String old = place.isCell() && dice.chance(2) ? "as.scalar(" + place.text() + ")" : place.text();
        return place.update(spellUpdate(place.text(), old, op, value), op, value);
    }

    private String spellUpdate(String target, String old, String op, Code value) {
        if (op.equals("+") && dice.chance(3)) {
            return target + " += " + value.text();
        }
        boolean valueFirst = !op.equals("-") && dice.chance(3);
        return target + " = " + (valueFirst ? Code.spell(value.text(), op, old) : Code.spell(old, op, value.text()));
    }

    private String operator() {
        String op = dice.chance(8) ? dice.pick("+", "max") : family;
        return op.equals("+") && dice.chance(3) ? "-" : op;
    }

    /** Products stay small because their factors are 1 and -1. */
    private Code operand() {
        return family.equals("*")
                ? make.value().op("%%", 2).call("abs", Math::abs).op("*", 2).op("-", 1)
                : make.value();
    }

    private Code branch(Code condition, Supplier<Code> whenTrue, Supplier<Code> whenFalse) {
        Code yes = conditionally(whenTrue);
        Code no = whenFalse == null ? Code.block(List.of()) : conditionally(whenFalse);
        String text = "if (" + condition.text() + ") {\n" + yes.text() + "}"
                + (whenFalse == null ? "" : " else {\n" + no.text() + "}");
        return Code.statement(text, oracle -> (condition.run(oracle) != 0 ? yes : no).run(oracle), condition, yes, no);
    }

    private Code conditionally(Supplier<Code> code) {
        boolean before = conditional;
        conditional = true;
        Code made = code.get();
        conditional = before;
        return made;
    }

    private Code whileLoop(int nesting) {
        String name = "w" + nesting;
        Code start = assign(name, make.value().op("%%", 3));
        Code condition = number(0).op("<", variable(name));
        Code body = Code.block(List.of(
                conditionally(() -> statement(nesting - 1)),
                assign(name, variable(name).op("-", 1))));
        return Code.block(List.of(
                start,
                Code.statement(
                        "while (" + condition.text() + ") {\n" + body.text() + "}",
                        oracle -> {
                            while (condition.run(oracle) != 0) {
                                body.run(oracle);
                            }
                        },
                        condition,
                        body)));
    }

    private Code innerLoop(int nesting) {
        boolean parallel = !dice.chance(3);
        Code from = dice.pick(number(0), number(1), number(1), make.counter().op("+", 1));
        Code to = dice.pick(
                number(2),
                number(3),
                variable("k"),
                variable("k"),
                make.counter(),
                make.value().op("%%", 4).call("abs", Math::abs));
        if (parallel && conditional) {
            to = to.op("+", Inputs.hidden(0));
        }
        Code step = dice.chance(3) ? number(dice.pick(1, 1, 2, -1)) : null;
        String name = Expressions.COUNTERS.get(make.depth());
        Supplier<Code> statements = () -> block(1 + dice.below(2), nesting - 1);
        Code body = make.inInnerLoop(step == null ? statements : () -> conditionally(statements));
        return loop(name, from, to, step, parallel, body);
    }

    private Code loop(String name, Code from, Code to, Code step, boolean parallel, Code body) {
        String range = step == null
                ? from.text() + ":" + to.text()
                : "seq(" + from.text() + ", " + to.text() + ", " + step.text() + ")";
        String options = parallel && !dice.chance(4)
                ? ", par = " + (1 + dice.below(4)) + ", tasksize = " + (1 + dice.below(3)) + ", taskpartitioner = "
                        + dice.pick(TaskPartitioner.values())
                : "";
        Code.Mention counter = new Code.Mention(name, Code.How.ASSIGN_WHOLE, "");
        Map<String, Oracle.Rule> rules = parallel ? body.with(counter).rules() : Map.of();
        String text = (parallel ? "parfor (" : "for (") + name + " in " + range + options + ") {\n" + body.text() + "}";
        return Code.statement(
                        text,
                        oracle -> {
                            long first = (long) from.run(oracle);
                            long last = (long) to.run(oracle);
                            long stride = step != null ? (long) step.run(oracle) : first <= last ? 1 : -1;
                            List<Long> values = LongStream.iterate(
                                            first,
                                            value -> stride > 0 ? value <= last : value >= last,
                                            value -> value + stride)
                                    .boxed()
                                    .toList();
                            oracle.loop(name, values, rules, () -> body.run(oracle));
                        },
                        from,
                        to,
                        body)
                .with(counter);
    }
}
