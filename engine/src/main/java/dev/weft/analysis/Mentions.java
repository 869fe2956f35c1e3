package dev.weft.analysis;

import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Where a statement and those within it mention each variable. Statements are numbered from 0 as they are written. */
public final class Mentions {
    /** For each statement, the number of the first that is not within it. */
    private final List<Integer> ends = new ArrayList<>();

    /** For each variable that is assigned in any way, the statements that assign it whole. */
    private final Map<String, TreeSet<Integer>> replacements = new LinkedHashMap<>();

    private final Map<String, Integer> last = new HashMap<>();

    public Mentions(Statement root) {
        add(root);
    }

    private void add(Statement statement) {
        int number = ends.size();
        ends.add(number);
        for (String name : Names.readBy(statement)) {
            last.put(name, number);
        }
        for (Target target : statement.targets()) {
            last.put(target.name(), number);
            TreeSet<Integer> places = replacements.computeIfAbsent(target.name(), name -> new TreeSet<>());
            if (target.subscripts() == null) {
                places.add(number);
            }
        }
        for (List<Statement> body : statement.bodies()) {
            for (Statement inner : body) {
                add(inner);
            }
        }
        ends.set(number, ends.size());
    }

    /** Whole or by subscript, in the order of their first assignments. */
    public Set<String> assigned() {
        return replacements.keySet();
    }

    /** Whether the statement, or one within it, assigns the whole variable. */
    public boolean isReplacedIn(int statement, String name) {
        TreeSet<Integer> places = replacements.get(name);
        Integer next = places == null ? null : places.ceiling(statement);
        return next != null && next < ends.get(statement);
    }

    /** Whether anything that is written after the statement and its bodies mentions the variable. */
    public boolean isMentionedAfter(int statement, String name) {
        return last.getOrDefault(name, 0) >= ends.get(statement);
    }
}
