package dev.weft.syntax;

import dev.weft.runtime.ScriptError;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** The token at which parsing failed, with what stands around it and what could have stood there. */
final class Fault {
    private final Tokens tokens;
    private final int index;
    private final IntervalSet expected;
    private final ParserRuleContext rule;

    Fault(Tokens tokens, RecognitionException failure) {
        this.tokens = tokens;
        this.index = failure.getOffendingToken().getTokenIndex();
        this.expected = failure.getExpectedTokens();
        this.rule = (ParserRuleContext) failure.getCtx();
    }

    /** The token at an offset from the failing one. Past either end of the file, it is the end of the file. */
    Token token(int offset) {
        List<Token> all = tokens.all();
        int at = index + offset;
        return all.get(at < 0 || at >= all.size() ? all.size() - 1 : at);
    }

    int type(int offset) {
        return token(offset).getType();
    }

    String text(int offset) {
        return token(offset).getText();
    }

    /** Whether no space parts the token at an offset from the next. */
    boolean touchesNext(int offset) {
        return type(offset + 1) != Token.EOF
                && token(offset).getStopIndex() + 1 == token(offset + 1).getStartIndex();
    }

    /** The offset of the {@code (} that the {@code )} before the failing token closes. */
    int openingParenthesis() {
        int offset = 0;
        int depth = 0;
        do {
            offset--;
            depth += type(offset) == DmlParser.CLOSE_PAREN ? 1 : type(offset) == DmlParser.OPEN_PAREN ? -1 : 0;
        } while (depth > 0);
        return offset;
    }

    boolean expects(int type) {
        return expected.contains(type);
    }

    boolean expectsStatement() {
        return expects(DmlParser.IF) || expects(DmlParser.CLOSE_BRACE) || expects(Token.EOF);
    }

    /** Where a call's arguments or a slice's subscripts may be empty, the parser itself asks for the closing bracket. */
    boolean expectsValue() {
        boolean justOpened = type(-1) == DmlParser.OPEN_PAREN || type(-1) == DmlParser.OPEN_BRACKET;
        return expects(DmlParser.INT) || (justOpened && !isIn(DmlParser.FunctionContext.class) && expectsCloser());
    }

    boolean expectsCloser() {
        return expects(DmlParser.CLOSE_PAREN) || expects(DmlParser.CLOSE_BRACKET);
    }

    /** Whether a statement began with a name or a slice, and goes on as neither a call nor an assignment. */
    boolean followsLoneTarget() {
        return expects(DmlParser.ADD_ASSIGN);
    }

    /** Whether this is the innermost rule being parsed. */
    boolean isIn(Class<? extends ParserRuleContext> kind) {
        return kind.isInstance(rule);
    }

    /** An error that marks the token at an offset or, at the end of the file, the last one. */
    ScriptError error(int offset, String problem, String advice) {
        return tokens.place(new ScriptError(problem, advice), token(type(offset) == Token.EOF ? offset - 1 : offset));
    }
}
