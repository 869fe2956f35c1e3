package dev.weft.tests.parfor;

import static dev.weft.tests.parfor.Code.number;
import static dev.weft.tests.parfor.Code.variable;

import dev.weft.loop.IterationRange;
import dev.weft.loop.TaskPartitioner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes loops that lie near the line between independent and dependent: most accesses to a variable follow one pattern,
 * and a few stray from it. All values are small whole numbers, so that the order of a reduction changes no bit.
 */
final class LoopGenerator {
    /** The variables of nested loops, from the outside in. */
    static final List<String> COUNTERS = List.of("i", "j", "l");

    private final Random random;
    private final Inputs inputs;
    private final Map<String, Place> habits = new HashMap<>();
    private final String family;
    private final boolean nestsOften;

    /** How many counted loops enclose the code that is being made. */
    private int depth = 1;

    /** Whether that code may never run. A dependent loop is refused at compile time all the same. */
    private boolean conditional;

    private LoopGenerator(Random random) {
        this.random = random;
        inputs = new Inputs(random);
        family = pick("+", "+", "+", "*", "min", "max");
        nestsOften = chance(3);
    }

    static GeneratedLoop generate(Random random) {
        return new LoopGenerator(random).script();
    }

    private GeneratedLoop script() {
        int low = random.nextInt(3);
        int high = low + random.nextInt(7);
        boolean down = chance(5);
        int from = down ? high : low;
        int to = down ? low : high;
        int step = (1 + random.nextInt(3)) * (down != chance(15) ? -1 : 1);
        boolean stepped = chance(3);
        IterationRange range = stepped ? IterationRange.of(from, to, step) : IterationRange.of(from, to);
        conditional = range.count() == 0;
        Code body = block(pick(1, 2, 2, 3, 3, 4), 3);
        Code loop = loop("i", inputs.number(from), inputs.number(to), stepped ? inputs.number(step) : null, true, body);
        Code script = Code.block(List.of(inputs.code(), loop, inputs.printAll()));
        Code checksum = whole("A", "sum")
                .op("+", whole("B", "sum"))
                .op("+", variable("t"))
                .op("+", variable("u"));
        return new GeneratedLoop(script, checksum, range, inputs.values());
    }

    private Code block(int statements, int nesting) {
        return Code.block(
                Stream.generate(() -> statement(nesting)).limit(statements).toList());
    }

    private Code statement(int nesting) {
        if (nestsOften && nesting > 0 && depth < COUNTERS.size() && chance(2)) {
            return innerLoop(nesting);
        }
        return switch (random.nextInt(nesting > 0 ? 24 : 17)) {
            case 0, 1, 2, 3, 4, 5 -> place(result()).fill(value());
            case 6, 7 -> updateOf(place(pick("A", "B")));
            case 8, 9 -> reduction();
            case 10, 11 -> assign(pick("t", "u"), value().op("%%", 5));
            case 12 -> blockThroughTemporaries();
            case 13 -> scratch();
            case 14 ->
                chance(3)
                        ? assign(counter().text(), number(8).op("-", counter()).call("abs", Math::abs))
                        : multiAssign();
            case 15 -> {
                Code value = value();
                yield Code.statement("print(" + value.text() + ")", value::run, value);
            }
            case 16 -> temporaryUnderConditions();
            case 17, 18, 19 ->
                branch(
                        condition(),
                        () -> block(1 + random.nextInt(2), nesting - 1),
                        chance(3) ? () -> statement(nesting - 1) : null);
            case 20 -> whileLoop(nesting);
            default -> depth < COUNTERS.size() ? innerLoop(nesting) : statement(0);
        };
    }

    private static Code assign(String name, Code value) {
        return Code.statement(name + " = " + value.text(), oracle -> oracle.assign(name, value.run(oracle)), value)
                .with(new Code.Mention(name, Code.How.ASSIGN_WHOLE, ""));
    }

    private Code multiAssign() {
        Code value = value();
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
        Place.Ends ends = block();
        Place place = new Place(pick("A", "B"), new Place.Ends(variable("lo"), variable("hi")), other());
        Code limit = inputs.number(Inputs.SIZE / 2);
        Code clip = branch(variable("hi").op(">=", limit), () -> assign("hi", limit), null);
        return Code.block(List.of(
                assign("lo", ends.from()),
                assign("hi", ends.to()),
                chance(3) ? clip : Code.block(List.of()),
                place.fill(chance(2) ? value() : place.sum().op("%%", 11))));
    }

    /** A matrix that is private unless its assignment is skipped. */
    private Code scratch() {
        Code filler = value();
        int rows = pick(8, 8, 9);
        Code fresh = Code.statement(
                        "T = matrix(" + filler.text() + ", " + rows + ", 1)",
                        oracle -> oracle.assign("T", rows, 1, filler.run(oracle)),
                        filler)
                .with(new Code.Mention("T", Code.How.ASSIGN_WHOLE, ""));
        Code row = variable("j").op("%%", 8).op("+", 1);
        Code write = new Place("T", Place.Ends.at(row), Place.Ends.at(number(1))).fill(counter());
        return Code.block(List.of(
                chance(3) ? branch(condition(), () -> fresh, null) : fresh,
                depth == 1 ? loop("j", number(1), number(3), null, chance(2), write) : write,
                place(result()).fill(whole("T", "total"))));
    }

    private Code temporaryUnderConditions() {
        Code condition = condition();
        Code define = branch(condition, () -> assign("t", value().op("%%", 5)), null);
        Code use = branch(
                chance(4) ? condition() : condition, () -> place(result()).fill(variable("t")), null);
        return Code.block(List.of(define, use));
    }

    private Code reduction() {
        Code value = operand();
        if (chance(4)) {
            String spelling = pick("text = text + ", "text += ") + value.text();
            return update("text", chance(4) ? "text = " + value.text() + " + text" : spelling, "+", value);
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
        String old = place.isCell() && chance(2) ? "as.scalar(" + place.text() + ")" : place.text();
        return place.update(spellUpdate(place.text(), old, op, value), op, value);
    }

    private String spellUpdate(String target, String old, String op, Code value) {
        if (op.equals("+") && chance(3)) {
            return target + " += " + value.text();
        }
        boolean valueFirst = !op.equals("-") && chance(3);
        return target + " = " + (valueFirst ? Code.spell(value.text(), op, old) : Code.spell(old, op, value.text()));
    }

    private String operator() {
        String op = chance(8) ? pick("+", "max") : family;
        return op.equals("+") && chance(3) ? "-" : op;
    }

    /** Products stay small because their factors are 1 and -1. */
    private Code operand() {
        return family.equals("*")
                ? value().op("%%", 2).call("abs", Math::abs).op("*", 2).op("-", 1)
                : value();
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
        Code start = assign(name, value().op("%%", 3));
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
        boolean parallel = !chance(3);
        Code from = pick(number(0), number(1), number(1), counter().op("+", 1));
        Code to = pick(
                number(2),
                number(3),
                variable("k"),
                variable("k"),
                counter(),
                value().op("%%", 4).call("abs", Math::abs));
        if (parallel && conditional) {
            to = to.op("+", Inputs.hidden(0));
        }
        Code step = chance(3) ? number(pick(1, 1, 2, -1)) : null;
        String name = COUNTERS.get(depth++);
        // Half of the bodies get patterns of their own, which can use the new variable.
        Map<String, Place> outerHabits = new HashMap<>(habits);
        if (chance(2)) {
            habits.clear();
        }
        Supplier<Code> statements = () -> block(1 + random.nextInt(2), nesting - 1);
        Code body = step == null ? statements.get() : conditionally(statements);
        habits.clear();
        habits.putAll(outerHabits);
        depth--;
        return loop(name, from, to, step, parallel, body);
    }

    private Code loop(String name, Code from, Code to, Code step, boolean parallel, Code body) {
        String range = step == null
                ? from.text() + ":" + to.text()
                : "seq(" + from.text() + ", " + to.text() + ", " + step.text() + ")";
        String options = parallel && !chance(4)
                ? ", par = " + (1 + random.nextInt(4)) + ", tasksize = " + (1 + random.nextInt(3))
                        + ", taskpartitioner = " + pick(TaskPartitioner.values())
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

    private String result() {
        return pick("A", "A", "A", "A", "B", "B", "L", "F");
    }

    private Place place(String name) {
        if (!habits.containsKey(name) || chance(10)) {
            Place fresh = freshPlace(name);
            habits.putIfAbsent(name, fresh);
            return fresh;
        }
        Place habit = habits.get(name);
        return switch (random.nextInt(12)) {
            case 0 -> new Place(name, habit.rows().shifted(number(1)), habit.cols());
            case 1 -> new Place(name, habit.rows().shifted(variable("h")), habit.cols());
            case 2 -> new Place(name, habit.rows(), habit.cols().shifted(number(1)));
            case 3 -> habit.isList() ? habit : new Place(name, habit.cols(), habit.rows());
            default -> habit;
        };
    }

    private Place freshPlace(String name) {
        if (name.equals("L")) {
            return new Place(name, Place.Ends.at(index()), Place.Ends.ALL);
        }
        Place.Ends own = chance(5) ? block() : Place.Ends.at(index());
        return chance(3) ? new Place(name, other(), own) : new Place(name, own, other());
    }

    /** For the dimension that does not tell iterations apart. */
    private Place.Ends other() {
        return switch (random.nextInt(7)) {
            case 0 -> Place.Ends.ALL;
            case 1 -> new Place.Ends(number(1), number(2));
            case 2, 3 -> Place.Ends.at(variable(COUNTERS.get(depth - 1)).op("+", 1));
            case 4 -> Place.Ends.at(index());
            default -> Place.Ends.at(number(1 + random.nextInt(2)));
        };
    }

    private Place.Ends block() {
        Code i = counter();
        Code width = pick(variable("k"), variable("k"), variable("x").op("+", 1), number(2), number(3));
        Code from = (chance(4) ? i : i.op("*", width)).op("+", 1);
        Code to = from.op("+", width).op("-", chance(5) ? 0 : 1);
        return new Place.Ends(from, chance(4) ? to.op("min", inputs.number(Inputs.SIZE / 2)) : to);
    }

    private Code index() {
        Code i = counter();
        Code j = variable(COUNTERS.get(depth - 1));
        Code offset = switch (random.nextInt(22)) {
            case 0, 1, 2 -> i;
            case 3, 4 -> i.op("*", 2 + random.nextInt(3)).op("+", random.nextInt(3));
            case 5 -> number(12).op("-", i);
            case 6 -> i.op("+", variable("h"));
            case 7 -> i.op("*", variable("k"));
            case 8, 9 ->
                variable("i").op("*", pick(variable("k"), number(3), number(4))).op("+", j);
            case 10 -> i.op(pick("*", "/", "+"), variable("x"));
            case 11 -> i.op("*", 1 + random.nextInt(4)).op(pick("/", "%/%"), 2 + random.nextInt(2));
            case 12 ->
                rounded(i.op("*", 1 + random.nextInt(4)).op("-", 4).op("/", pick(2, 3, -3)))
                        .op("+", 12);
            case 13 ->
                i.op("*", 1 + random.nextInt(3))
                        .op("-", random.nextInt(3))
                        .op("%%", 3 + random.nextInt(6))
                        .op("+", 2);
            case 14 -> i.op(pick("min", "max"), variable("h"));
            case 15 -> i.op("-", variable("h")).call("abs", Math::abs);
            case 16 -> i.op("*", i.op("-", 1)).op("/", 2).op("+", j);
            case 17 -> choice(condition(), i, pick(i.op("+", 9), number(2)));
            case 18 -> i.call("next", value -> value + 1);
            case 19 ->
                pick(
                        number(1),
                        variable("t").call("abs", Math::abs),
                        i.op("*", 5).op("+", variable("u").call("abs", Math::abs)));
            default -> lookUp(i);
        };
        return offset.op("+", 1);
    }

    private Code rounded(Code value) {
        return pick(
                value.call("floor", Math::floor),
                value.call("ceil", Math::ceil),
                value.call("round", number -> Math.floor(number + 0.5)),
                value.truncated());
    }

    private static Code choice(Code condition, Code yes, Code no) {
        return Code.of(
                "ifelse(" + condition.text() + ", " + yes.text() + ", " + no.text() + ")",
                oracle -> {
                    double[] all = {condition.run(oracle), yes.run(oracle), no.run(oracle)};
                    return all[0] != 0 ? all[1] : all[2];
                },
                condition,
                yes,
                no);
    }

    private static Code lookUp(Code position) {
        return new Place("P", Place.Ends.at(position.op("+", 1)), Place.Ends.at(number(1))).sum();
    }

    private Code condition() {
        return switch (random.nextInt(10)) {
            case 0, 1 -> counter().op("%%", 2 + random.nextInt(2)).op(pick("==", "!="), random.nextInt(2));
            case 2, 3 -> counter().op(pick("<", ">=", "==", "!="), pick(variable("h"), number(2), counter()));
            case 4 -> counter().op("/", 3).op(pick("<", "=="), pick(variable("x"), number(1)));
            case 5 -> variable("k").op(">=", 3);
            case 6 -> lookUp(counter()).op("<", 1 + random.nextInt(12));
            case 7 -> condition().op(pick("&", "|"), counter().op("<", 4));
            case 8 -> condition().call("!", truth -> truth == 0 ? 1 : 0).call("", same -> same);
            default -> value().op("%%", 2).op("==", 0);
        };
    }

    private Code value() {
        Code value = switch (random.nextInt(32)) {
            case 0, 1, 2, 3, 4, 5, 6 -> place(result()).sum();
            case 7 -> whole(pick("A", "B"), pick("sum", "total"));
            case 8 -> variable(pick("t", "u", "s", "j"));
            case 9, 10 -> rows(pick("A", "T"));
            case 11, 12, 13 -> lookUp(counter());
            case 14, 15 -> counter().call("next", number -> number + 1);
            default -> counter();
        };
        return value.op("+", 1 + random.nextInt(9)).op("%%", 23);
    }

    private static Code rows(String name) {
        return Code.of("nrow(" + name + ")", oracle -> oracle.rows(name));
    }

    private static Code whole(String name, String function) {
        return variable(name).call(function, sum -> sum);
    }

    private Code counter() {
        return variable(COUNTERS.get(chance(2) ? 0 : random.nextInt(depth)));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
