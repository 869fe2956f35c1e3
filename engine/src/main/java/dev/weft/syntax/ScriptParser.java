package dev.weft.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.ScriptError;
import java.util.BitSet;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, set to stop at the first error and at the limit of nesting. */
final class ScriptParser extends DmlParser {
    private final Tokens tokens;
    private int statementDepth;
    private int bodyDepth;

    /** The depths of the open statements that are no {@code else if}. */
    private final BitSet opensBody = new BitSet();

    private ScriptParser(Tokens tokens) {
        super(new CommonTokenStream(new ListTokenSource(tokens.all())));
        this.tokens = tokens;
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    static ScriptContext parse(Tokens tokens) {
        try {
            return new ScriptParser(tokens).script();
        } catch (ParseCancellationException e) {
            throw SyntaxErrors.explain(new Fault(tokens, (RecognitionException) requireNonNull(e.getCause())));
        }
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (rule == RULE_statement) {
            enterStatement();
        }
        super.enterRule(context, state, rule);
    }

    private void enterStatement() {
        if (++statementDepth > Limits.STATEMENT_DEPTH) {
            throw new ScriptError(
                            "statements nest deeper than the limit of " + Limits.STATEMENT_DEPTH,
                            "each `else if` counts as a level; move the inner part into a function")
                    .at(tokens.span(getCurrentToken()));
        }
        boolean continuesChain = statementDepth > 1
                && getTokenStream().LA(1) == IF
                && getTokenStream().LA(-1) == ELSE;
        opensBody.set(statementDepth, !continuesChain);
        if (!continuesChain && bodyDepth++ > Limits.BRACKET_DEPTH) {
            throw new ScriptError(
                            "loops and branches nest deeper than the limit of " + Limits.BRACKET_DEPTH,
                            "move the inner part into a function")
                    .at(tokens.span(getCurrentToken()));
        }
    }

    @Override
    public void exitRule() {
        if (getContext().getRuleIndex() == RULE_statement) {
            bodyDepth -= opensBody.get(statementDepth--) ? 1 : 0;
        }
        super.exitRule();
    }
}
