package dev.weft.tests.parfor;

import static dev.weft.tests.parfor.Code.number;
import static dev.weft.tests.parfor.Code.variable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Makes the subscripts, conditions and values of a generated loop. Most accesses to a variable follow one pattern and a
 * few stray from it, so that loops lie near the line between independent and dependent.
 */
final class Expressions {
    /** The variables of nested loops, from the outside in. */
    static final List<String> COUNTERS = List.of("i", "j", "l");

    private final Dice dice;
    private final Inputs inputs;
    private final Map<String, Place> habits = new HashMap<>();

    /** How many counted loops enclose the code that is being made. */
    private int depth = 1;

    Expressions(Dice dice, Inputs inputs) {
        this.dice = dice;
        this.inputs = inputs;
    }

    int depth() {
        return depth;
    }

    /** Half of the inner bodies get patterns of their own, which can use the new loop's variable. */
    Code inInnerLoop(Supplier<Code> body) {
        Map<String, Place> outerHabits = new HashMap<>(habits);
        if (dice.chance(2)) {
            habits.clear();
        }
        depth++;
        Code made = body.get();
        depth--;
        habits.clear();
        habits.putAll(outerHabits);
        return made;
    }

    String result() {
        return dice.pick("A", "A", "A", "A", "B", "B", "L", "F");
    }

    Place place(String name) {
        if (!habits.containsKey(name) || dice.chance(10)) {
            Place fresh = freshPlace(name);
            habits.putIfAbsent(name, fresh);
            return fresh;
        }
        Place habit = habits.get(name);
        return switch (dice.below(12)) {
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
        Place.Ends own = dice.chance(5) ? block() : Place.Ends.at(index());
        return dice.chance(3) ? new Place(name, other(), own) : new Place(name, own, other());
    }

    /** For the dimension that does not tell iterations apart. */
    Place.Ends other() {
        return switch (dice.below(7)) {
            case 0 -> Place.Ends.ALL;
            case 1 -> new Place.Ends(number(1), number(2));
            case 2, 3 -> Place.Ends.at(variable(COUNTERS.get(depth - 1)).op("+", 1));
            case 4 -> Place.Ends.at(index());
            default -> Place.Ends.at(number(1 + dice.below(2)));
        };
    }

    Place.Ends block() {
        Code i = counter();
        Code width = dice.pick(variable("k"), variable("k"), variable("x").op("+", 1), number(2), number(3));
        Code from = (dice.chance(4) ? i : i.op("*", width)).op("+", 1);
        Code to = from.op("+", width).op("-", dice.chance(5) ? 0 : 1);
        return new Place.Ends(from, dice.chance(4) ? to.op("min", inputs.number(Inputs.SIZE / 2)) : to);
    }

    private Code index() {
        Code i = counter();
        Code j = variable(COUNTERS.get(depth - 1));
        Code offset = switch (dice.below(22)) {
            case 0, 1, 2 -> i;
            case 3, 4 -> i.op("*", 2 + dice.below(3)).op("+", dice.below(3));
            case 5 -> number(12).op("-", i);
            case 6 -> i.op("+", variable("h"));
            case 7 -> i.op("*", variable("k"));
            case 8, 9 ->
                variable("i")
                        .op("*", dice.pick(variable("k"), number(3), number(4)))
                        .op("+", j);
            case 10 -> i.op(dice.pick("*", "/", "+"), variable("x"));
            case 11 -> i.op("*", 1 + dice.below(4)).op(dice.pick("/", "%/%"), 2 + dice.below(2));
            case 12 ->
                rounded(i.op("*", 1 + dice.below(4)).op("-", 4).op("/", dice.pick(2, 3, -3)))
                        .op("+", 12);
            case 13 ->
                i.op("*", 1 + dice.below(3))
                        .op("-", dice.below(3))
                        .op("%%", 3 + dice.below(6))
                        .op("+", 2);
            case 14 -> i.op(dice.pick("min", "max"), variable("h"));
            case 15 -> i.op("-", variable("h")).call("abs", Math::abs);
            case 16 -> i.op("*", i.op("-", 1)).op("/", 2).op("+", j);
            case 17 -> choice(condition(), i, dice.pick(i.op("+", 9), number(2)));
            case 18 -> i.call("next", value -> value + 1);
            case 19 ->
                dice.pick(
                        number(1),
                        variable("t").call("abs", Math::abs),
                        i.op("*", 5).op("+", variable("u").call("abs", Math::abs)));
            default -> lookUp(i);
        };
        return offset.op("+", 1);
    }

    private Code rounded(Code value) {
        return dice.pick(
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

    Code condition() {
        return switch (dice.below(10)) {
            case 0, 1 -> counter().op("%%", 2 + dice.below(2)).op(dice.pick("==", "!="), dice.below(2));
            case 2, 3 -> counter().op(dice.pick("<", ">=", "==", "!="), dice.pick(variable("h"), number(2), counter()));
            case 4 -> counter().op("/", 3).op(dice.pick("<", "=="), dice.pick(variable("x"), number(1)));
            case 5 -> variable("k").op(">=", 3);
            case 6 -> lookUp(counter()).op("<", 1 + dice.below(12));
            case 7 -> condition().op(dice.pick("&", "|"), counter().op("<", 4));
            case 8 -> condition().call("!", truth -> truth == 0 ? 1 : 0).call("", same -> same);
            default -> value().op("%%", 2).op("==", 0);
        };
    }

    Code value() {
        Code value = switch (dice.below(32)) {
            case 0, 1, 2, 3, 4, 5, 6 -> place(result()).sum();
            case 7 -> whole(dice.pick("A", "B"), dice.pick("sum", "total"));
            case 8 -> variable(dice.pick("t", "u", "s", "j"));
            case 9, 10 -> rows(dice.pick("A", "T"));
            case 11, 12, 13 -> lookUp(counter());
            case 14, 15 -> counter().call("next", number -> number + 1);
            default -> counter();
        };
        return value.op("+", 1 + dice.below(9)).op("%%", 23);
    }

    private static Code rows(String name) {
        return Code.of("nrow(" + name + ")", oracle -> oracle.rows(name));
    }

    static Code whole(String name, String function) {
        return variable(name).call(function, sum -> sum);
    }

    Code counter() {
        return variable(COUNTERS.get(dice.chance(2) ? 0 : dice.below(depth)));
    }
}
