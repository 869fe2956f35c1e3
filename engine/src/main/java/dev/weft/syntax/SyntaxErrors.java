package dev.weft.syntax;

import dev.weft.runtime.ScriptError;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** Puts the parser's first failure into plain words. */
final class SyntaxErrors {
    private SyntaxErrors() {}

    static ScriptError explain(Tokens tokens, RecognitionException failure) {
        Token found = failure.getOffendingToken();
        return tokens.place(
                new ScriptError("`" + found.getText() + "` cannot stand here", "check the statement up to this point"),
                found);
    }
}
