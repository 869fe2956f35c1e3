package dev.weft.syntax;

import dev.weft.runtime.ScriptError;
import dev.weft.syntax.DmlParser.ForContext;
import dev.weft.syntax.DmlParser.FunctionContext;
import dev.weft.syntax.DmlParser.IfContext;
import dev.weft.syntax.DmlParser.ImportContext;
import dev.weft.syntax.DmlParser.LoopParameterContext;
import dev.weft.syntax.DmlParser.MultiAssignContext;
import dev.weft.syntax.DmlParser.OperandContext;
import dev.weft.syntax.DmlParser.ParameterContext;
import dev.weft.syntax.DmlParser.SetwdContext;
import dev.weft.syntax.DmlParser.TargetContext;
import dev.weft.syntax.DmlParser.TypeContext;
import dev.weft.syntax.DmlParser.WhileContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Puts the parser's first failure into plain words: the likeliest cause if there is one, else what was expected. */
final class SyntaxErrors {
    static final String FUNCTION_FORM = "write `name = function(double x) return (double y) { ... }`";

    private SyntaxErrors() {}

    static ScriptError explain(Fault fault) {
        ScriptError error = Habits.recognise(fault);
        if (error == null) {
            error = misplacedWord(fault);
        }
        if (error == null) {
            error = brokenForm(fault);
        }
        if (error == null) {
            error = misplacedSymbol(fault);
        }
        return error == null ? somethingElseExpected(fault) : error;
    }

    private static @Nullable ScriptError misplacedWord(Fault fault) {
        for (int offset = 0; offset >= -1; offset--) {
            int next = fault.type(offset + 1);
            if (isReserved(fault.token(offset)) && (next == DmlParser.ASSIGN || next == DmlParser.ARROW)) {
                return reserved(fault, offset);
            }
        }
        int found = fault.type(0);
        if (found == DmlParser.UNSUPPORTED && fault.text(0).equals("externalFunction")) {
            return fault.error(0, "`externalFunction` is not supported", "write the function in DML");
        }
        if (found == DmlParser.FUNCTION && !fault.expects(DmlParser.ASSIGN)) {
            return fault.error(0, "a function can only be defined under a name", FUNCTION_FORM);
        }
        if (fault.expectsStatement()) {
            return switch (found) {
                case DmlParser.RETURN ->
                    fault.error(
                            0,
                            "DML has no `return` statement",
                            "declare the result, as in `function(...) return (double y)`, and assign it: `y = ...`");
                case DmlParser.ELSE ->
                    fault.error(0, "this `else` follows no `if`", "put a branch of several statements in `{ }`");
                case DmlParser.VALUE_TYPE ->
                    fault.error(0, "a variable is not declared with a type", "leave out `" + fault.text(0) + "`");
                default -> null;
            };
        }
        if (found == DmlParser.VALUE_TYPE && fault.expectsValue() && fault.type(1) == DmlParser.OPEN_PAREN) {
            return fault.error(
                    0, "a type cannot be called", "convert with as.integer, as.double, as.logical or toString");
        }
        boolean wantsName = fault.expects(DmlParser.NAME) && !fault.expectsValue();
        return isReserved(fault.token(0)) && (wantsName || (found == DmlParser.VALUE_TYPE && fault.expectsValue()))
                ? reserved(fault, 0)
                : null;
    }

    /** The forms that have one fixed shape, which is the best advice. */
    private static @Nullable ScriptError brokenForm(Fault fault) {
        if (fault.isIn(ParameterContext.class) || fault.isIn(TypeContext.class)) {
            return expected(
                    fault, "a type and then a name", "write `double x` or `matrix[double] X`; " + TypeNames.ADVICE);
        }
        if (fault.isIn(FunctionContext.class) || (fault.expects(DmlParser.OPEN_BRACE) && !fault.expectsStatement())) {
            return expected(fault, nextToken(fault), FUNCTION_FORM);
        }
        if (fault.isIn(ImportContext.class)) {
            return expected(
                    fault, nextToken(fault), "write source(\"file.dml\") as alias, with the path as one string");
        }
        if (fault.isIn(SetwdContext.class)) {
            return expected(fault, nextToken(fault), "write setwd(\"folder\"), with the path as one string");
        }
        if (fault.isIn(ForContext.class) || fault.isIn(LoopParameterContext.class)) {
            return expected(
                    fault,
                    nextToken(fault),
                    "write `for (i in 1:n)`, `for (i in seq(1, n, step))` or `parfor (i in 1:n, name=value)`");
        }
        if ((fault.isIn(IfContext.class) || fault.isIn(WhileContext.class)) && fault.expects(DmlParser.OPEN_PAREN)) {
            return expected(fault, "`(`", "put the condition in parentheses");
        }
        if (fault.isIn(OperandContext.class) && !fault.expectsValue() && !fault.expectsCloser()) {
            return expected(fault, nextToken(fault), "write ifdef($name, default)");
        }
        if (fault.isIn(MultiAssignContext.class)
                || (fault.isIn(TargetContext.class) && fault.expects(DmlParser.NAME))) {
            return expected(fault, nextToken(fault), "write `[a, b] = f(...)`; a statement holds only one assignment");
        }
        return null;
    }

    private static @Nullable ScriptError misplacedSymbol(Fault fault) {
        return switch (fault.type(0)) {
            case DmlParser.OPEN_BRACKET, DmlParser.TARGET_BRACKET -> bracket(fault);
            case DmlParser.ASSIGN, DmlParser.ARROW, DmlParser.ADD_ASSIGN ->
                fault.expectsValue() ? null : assignment(fault);
            case DmlParser.COLON ->
                fault.expects(DmlParser.IF)
                        ? fault.error(0, "a body does not start with `:`", "put its statements in `{ }`")
                        : colon(fault);
            case DmlParser.COMMA -> comma(fault);
            case DmlParser.ARGUMENT ->
                fault.type(-1) == DmlParser.NAME && fault.touchesNext(-1)
                        ? fault.error(
                                0,
                                "`$` does not select a part",
                                "write L[\"name\"] for a list's entry, F[, 1] for a column")
                        : null;
            case DmlParser.OPEN_BRACE ->
                fault.expectsStatement()
                        ? fault.error(0, "a block must belong to an if, a loop or a function", "remove the braces")
                        : null;
            default -> null;
        };
    }

    private static @Nullable ScriptError bracket(Fault fault) {
        if (fault.expectsValue()) {
            return fault.error(
                    0,
                    "`[...]` is a value only as an argument of a call",
                    "write a matrix as matrix(\"1 2 3\", rows=3, cols=1), or a list as list(1, 2, 3)");
        }
        return fault.type(-1) == DmlParser.CLOSE_PAREN || fault.type(-1) == DmlParser.CLOSE_BRACKET
                ? fault.error(0, "only a name can be indexed", "assign the value to a variable, then index that")
                : null;
    }

    private static @Nullable ScriptError comma(Fault fault) {
        if (fault.followsLoneTarget()) {
            return fault.error(0, "several targets go in brackets", "write `[a, b] = f(...)`");
        }
        return fault.expects(DmlParser.CLOSE_BRACKET)
                ? fault.error(0, "a slice has at most two subscripts", "write X[rows, cols]")
                : null;
    }

    private static ScriptError assignment(Fault fault) {
        if (fault.expectsStatement()) {
            return fault.error(
                    0, "this assignment has no variable of its own", "write one `name = value` for each variable");
        }
        return fault.error(
                0,
                "an assignment is not a value",
                switch (fault.type(0)) {
                    case DmlParser.ASSIGN -> "to compare, write `==`";
                    case DmlParser.ARROW -> "to compare with a negative number, put in a space: `x < -1`";
                    default -> "make it a statement of its own";
                });
    }

    private static ScriptError colon(Fault fault) {
        if (fault.expectsValue() || fault.expects(DmlParser.CLOSE_BRACKET)) {
            return fault.error(
                    0,
                    "a range has two ends and no step",
                    "write `from:to`, or leave the position empty for all: X[, 1]");
        }
        return fault.error(
                0,
                "`:` stands only in a subscript or a loop's range, outside any parentheses",
                "for a column of numbers, write seq(from, to)");
    }

    private static ScriptError somethingElseExpected(Fault fault) {
        if (fault.followsLoneTarget()) {
            return fault.error(
                    -1,
                    "this is neither an assignment nor a call",
                    "write `name = value` or `name(...)`; to see a value, write print(value)");
        }
        if (fault.expectsValue()) {
            return expected(fault, "a value", adviceForValue(fault));
        }
        if (fault.expectsStatement()) {
            return expected(
                    fault,
                    "a statement",
                    fault.type(0) == DmlParser.SEMICOLON
                            ? "remove it; an empty body is `{}`"
                            : "write an assignment, a call, an if or a loop; or is an operator missing before this?");
        }
        return expected(fault, nextToken(fault), "put in the missing operator or comma, or close the bracket here");
    }

    private static String adviceForValue(Fault fault) {
        if (fault.type(-1) == DmlParser.COLON) {
            return "give both ends of the range, as in X[2:nrow(X), ]";
        }
        return fault.type(-1) == DmlParser.COMMA && fault.type(0) == DmlParser.CLOSE_PAREN
                ? "remove the last comma"
                : "put a number, a name or a call after `" + fault.text(-1) + "`";
    }

    private static ScriptError expected(Fault fault, String what, String advice) {
        return fault.error(0, "expected " + what + ", but " + found(fault), advice);
    }

    private static String found(Fault fault) {
        return switch (fault.type(0)) {
            case Token.EOF -> "the script ends";
            case DmlParser.STRING -> "found a string";
            default -> "found `" + fault.text(0) + "`";
        };
    }

    /** Describes the first of the tokens that could have come next. */
    private static String nextToken(Fault fault) {
        int type = 1;
        while (type < DmlParser.STRAY && !fault.expects(type)) {
            type++;
        }
        return switch (type) {
            case DmlParser.NAME -> "a name";
            case DmlParser.STRING -> "a string";
            case DmlParser.ARGUMENT -> "a `$` argument";
            default -> DmlParser.VOCABULARY.getDisplayName(type).replace('\'', '`');
        };
    }

    private static boolean isReserved(Token token) {
        return token.getType() != DmlParser.NAME
                && Character.isLetter(token.getText().charAt(0));
    }

    private static ScriptError reserved(Fault fault, int offset) {
        return fault.error(offset, "`" + fault.text(offset) + "` is a reserved word", "choose another name");
    }
}
