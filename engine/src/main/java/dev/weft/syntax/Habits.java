package dev.weft.syntax;

import dev.weft.runtime.ScriptError;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recognises, at a syntax error, what would have been right in R, Python or C. */
final class Habits {
    private static final String LEAVE_LOOP = "use a while loop whose condition says when to stop";
    private static final String SKIP_ITERATION = "put the rest of the loop's body inside an if";
    private static final String DECLARE = "just assign the variable: it needs no declaration";

    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("break", LEAVE_LOOP),
            Map.entry("repeat", LEAVE_LOOP),
            Map.entry("do", LEAVE_LOOP),
            Map.entry("continue", SKIP_ITERATION),
            Map.entry("next", SKIP_ITERATION),
            Map.entry("pass", "write an empty block, `{}`"),
            Map.entry("elif", "write `else if`"),
            Map.entry("elseif", "write `else if`"),
            Map.entry("switch", "write a chain of `if` and `else if`"),
            Map.entry("def", SyntaxErrors.FUNCTION_FORM),
            Map.entry("import", "write source(\"file.dml\") as alias"),
            Map.entry("var", DECLARE),
            Map.entry("let", DECLARE),
            Map.entry("and", "write `&`"),
            Map.entry("or", "write `|`"),
            Map.entry("not", "write `!`"));

    /** Each is two tokens to the lexer. */
    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("-=", "write `x = x - y`; only `+=` has a short form"),
            Map.entry("*=", "write `x = x * y`; only `+=` has a short form"),
            Map.entry("/=", "write `x = x / y`; only `+=` has a short form"),
            Map.entry("++", "write `x += 1`"),
            Map.entry("--", "write `x = x - 1`"),
            Map.entry("**", "a power is `x ^ y`"),
            Map.entry("//", "a comment starts with `#`, and whole division is `%/%`"),
            Map.entry("===", "compare with `==`"),
            Map.entry("<>", "test for a difference with `!=`"),
            Map.entry("=<", "write `<=`"),
            Map.entry("=>", "write `>=`"),
            Map.entry(":=", "assign with `=`"),
            Map.entry("->", "put the variable first: `x = value`"),
            Map.entry("<<-", "a function cannot change outer variables; return the value as a result"),
            Map.entry("[[", "take a list's entry with L[i], then unwrap it with as.scalar or as.matrix"));

    private Habits() {}

    static @Nullable ScriptError recognise(Fault fault) {
        for (int offset = 0; offset >= -1; offset--) {
            ScriptError habit = operator(fault, offset);
            if (habit == null) {
                habit = numberSuffix(fault, offset);
            }
            if (habit == null) {
                habit = word(fault, offset);
            }
            if (habit != null) {
                return habit;
            }
        }
        // `x = not y` has been read as two statements.
        if (fault.followsLoneTarget() && fault.text(-2).equals("not")) {
            return word(fault, -2);
        }
        // `elif (c) {` has been read as a call.
        boolean afterCall = fault.type(0) == DmlParser.OPEN_BRACE && fault.type(-1) == DmlParser.CLOSE_PAREN;
        return afterCall ? word(fault, fault.openingParenthesis() - 1) : null;
    }

    private static @Nullable ScriptError operator(Fault fault, int offset) {
        String symbol = fault.text(offset) + fault.text(offset + 1);
        String advice = fault.touchesNext(offset) ? OPERATORS.get(symbol) : null;
        return advice == null ? null : fault.error(offset, "DML has no `" + symbol + "`", advice);
    }

    private static @Nullable ScriptError numberSuffix(Fault fault, int offset) {
        int before = fault.type(offset - 1);
        if ((before != DmlParser.INT && before != DmlParser.DOUBLE)
                || fault.type(offset) != DmlParser.NAME
                || !fault.touchesNext(offset - 1)) {
            return null;
        }
        return fault.error(
                offset - 1,
                "`" + fault.text(offset - 1) + fault.text(offset) + "` is not a number",
                "write it in decimal digits with no suffix; to multiply, put in a `*`");
    }

    /** These words are also fine as names, so one counts only where it is not being used as a variable. */
    private static @Nullable ScriptError word(Fault fault, int offset) {
        String word = fault.text(offset);
        boolean isLogical = word.equals("and") || word.equals("or") || word.equals("not");
        boolean startsStatement = offset < -1 || (offset == -1 && fault.followsLoneTarget());
        String advice = isLogical || startsStatement ? WORDS.get(word) : null;
        return advice == null ? null : fault.error(offset, "DML has no `" + word + "`", advice);
    }
}
