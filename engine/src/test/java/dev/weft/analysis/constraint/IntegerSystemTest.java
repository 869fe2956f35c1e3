package dev.weft.analysis.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class IntegerSystemTest {
    private static final int ATOMS = 3;
    private static final int BOUND = 5;

    @Property(tries = 3000, seed = "1")
    void agreesWithTryingEveryPoint(
            @ForAll @Size(min = 1, max = 5) List<@Size(ATOMS + 1) List<@IntRange(min = -9, max = 9) Integer>> rows,
            @ForAll @IntRange(max = 2) int mostEquations) {
        List<Linear> equations = new ArrayList<>();
        List<Linear> inequalities = new ArrayList<>();
        for (List<Integer> row : rows) {
            Linear value = Linear.of(row.get(ATOMS));
            for (int atom = 0; atom < ATOMS; atom++) {
                value = value.plus(Linear.ofAtom(atom).times(row.get(atom)));
            }
            (equations.size() < mostEquations ? equations : inequalities).add(value);
        }
        for (int atom = 0; atom < ATOMS; atom++) {
            inequalities.add(Linear.ofAtom(atom).plus(BOUND));
            inequalities.add(Linear.ofAtom(atom).times(-1).plus(BOUND));
        }
        Predicate<long[]> solves = point -> equations.stream().allMatch(value -> value.valueAt(point) == 0)
                && inequalities.stream().allMatch(value -> value.valueAt(point) >= 0);

        IntegerSystem system = new IntegerSystem(ATOMS, equations, inequalities);
        if (system.mayBeSolvable()) {
            assertThat(system.solution()).matches(point -> point == null || solves.test(point));
        } else {
            assertThat(points()).noneMatch(solves);
        }
    }

    @Test
    void solvesAnEquationWithoutAUnitFactor() {
        Linear equation = Linear.ofAtom(0).combine(7, Linear.ofAtom(1), -12).plus(-1);
        IntegerSystem system = new IntegerSystem(2, List.of(equation), List.of(Linear.ofAtom(0), Linear.ofAtom(1)));
        assertThat(system.mayBeSolvable()).isTrue();
        assertThat(system.solution()).containsExactly(7, 4);
    }

    private static List<long[]> points() {
        List<long[]> points = new ArrayList<>();
        for (long a = -BOUND; a <= BOUND; a++) {
            for (long b = -BOUND; b <= BOUND; b++) {
                for (long c = -BOUND; c <= BOUND; c++) {
                    points.add(new long[] {a, b, c});
                }
            }
        }
        return points;
    }
}
