package dev.weft.syntax;

import static dev.weft.syntax.DmlParser.ADD_ASSIGN;
import static dev.weft.syntax.DmlParser.ARROW;
import static dev.weft.syntax.DmlParser.ASSIGN;
import static dev.weft.syntax.DmlParser.CLOSE_BRACE;
import static dev.weft.syntax.DmlParser.CLOSE_BRACKET;
import static dev.weft.syntax.DmlParser.CLOSE_PAREN;
import static dev.weft.syntax.DmlParser.COMMA;
import static dev.weft.syntax.DmlParser.NAME;
import static dev.weft.syntax.DmlParser.OPEN_BRACE;
import static dev.weft.syntax.DmlParser.OPEN_BRACKET;
import static dev.weft.syntax.DmlParser.OPEN_PAREN;
import static dev.weft.syntax.DmlParser.SEMICOLON;
import static dev.weft.syntax.DmlParser.STRAY;
import static dev.weft.syntax.DmlParser.STRING;
import static dev.weft.syntax.DmlParser.TARGET_BRACKET;
import static dev.weft.syntax.DmlParser.UNCLOSED_COMMENT;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/** The tokens of one source, with no stray character and with brackets that pair up. */
public final class Tokens {
    private static final Set<String> DOTTED_NAMES = Set.of(
            "as.scalar",
            "as.matrix",
            "as.frame",
            "as.list",
            "as.double",
            "as.integer",
            "as.logical",
            "as.boolean",
            "is.na",
            "is.nan",
            "is.infinite",
            "lower.tri",
            "upper.tri",
            "lower.tail",
            "index.return",
            "empty.return");

    private final Source source;
    private final List<Token> tokens = new ArrayList<>();

    Tokens(Source source) {
        this.source = source;
        // One kind of line end, so that a string that spans lines does not depend on the editor that saved it.
        DmlLexer lexer = new DmlLexer(
                CharStreams.fromString(source.text().replace("\r\n", "\n").replace('\r', '\n')));
        Token token;
        do {
            token = lexer.nextToken();
            tokens.add(token);
            check(token);
        } while (token.getType() != Token.EOF);
        pairBrackets();
    }

    /** The last is the end of the file. */
    List<Token> all() {
        return tokens;
    }

    public Span span(Token token) {
        return span(token, token);
    }

    public Span span(ParserRuleContext rule) {
        return span(rule.getStart(), rule.getStop());
    }

    public Span span(Token first, Token last) {
        int length = Math.max(1, last.getStopIndex() - first.getStartIndex() + 1);
        return new Span(source, first.getLine(), first.getCharPositionInLine() + 1, length);
    }

    /** Places a syntax error. A lost quote swallows the lines after it and shows only later, so that is pointed out. */
    ScriptError place(ScriptError error, Token fault) {
        for (Token token : tokens) {
            if (token.getType() == STRING
                    && token.getStartIndex() < fault.getStartIndex()
                    && token.getText().contains("\n")) {
                error.note("this string runs on past its line; is its closing quote missing?", span(token));
                break;
            }
        }
        return error.at(span(fault));
    }

    private void check(Token token) {
        if (token.getType() == STRAY) {
            throw place(StrayCharacters.explain(token.getText().codePointAt(0)), token);
        }
        if (token.getType() == UNCLOSED_COMMENT) {
            throw place(new ScriptError("this comment is never closed", "end it with `*/`"), token);
        }
        if (token.getType() == NAME) {
            String name = token.getText();
            if (name.indexOf('.') >= 0 && !DOTTED_NAMES.contains(name)) {
                throw place(dottedName(name), token);
            }
        }
    }

    private static ScriptError dottedName(String name) {
        String advice = name.startsWith("as.")
                ? "the conversions are as.scalar, as.matrix, as.frame, as.list, as.double, as.integer and as.logical"
                : "write `" + name.replace('.', '_') + "`; a function of an imported file is `alias::name`";
        return new ScriptError("a name cannot contain a dot, as `" + name + "` does", advice);
    }

    private void pairBrackets() {
        Deque<Token> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            switch (token.getType()) {
                case OPEN_PAREN, OPEN_BRACKET, OPEN_BRACE -> open(open, token);
                case CLOSE_PAREN, CLOSE_BRACE -> close(open, token);
                case CLOSE_BRACKET -> {
                    Token opener = close(open, token);
                    boolean startsStatement = open.isEmpty() || open.getFirst().getType() == OPEN_BRACE;
                    int next = tokens.get(i + 1).getType();
                    if (startsStatement && (next == ASSIGN || next == ARROW || next == ADD_ASSIGN)) {
                        ((WritableToken) opener).setType(TARGET_BRACKET);
                    }
                }
                case SEMICOLON -> {
                    // SystemDS lets one follow any call, and its library has such a one among arguments.
                    if (!open.isEmpty()
                            && open.getFirst().getType() == OPEN_PAREN
                            && tokens.get(i - 1).getType() == CLOSE_PAREN
                            && (tokens.get(i + 1).getType() == CLOSE_PAREN
                                    || tokens.get(i + 1).getType() == COMMA)) {
                        ((WritableToken) token).setChannel(Token.HIDDEN_CHANNEL);
                    }
                }
                default -> {}
            }
        }
        if (!open.isEmpty()) {
            throw neverClosed(open.getFirst());
        }
    }

    private void open(Deque<Token> open, Token opener) {
        if (open.size() == Limits.BRACKET_DEPTH) {
            throw new ScriptError(
                            "brackets nest deeper than the limit of " + Limits.BRACKET_DEPTH,
                            "move the inner part into a variable or a function")
                    .at(span(opener));
        }
        open.push(opener);
    }

    private Token close(Deque<Token> open, Token closer) {
        String text = closer.getText();
        Token opener = open.poll();
        if (opener != null && closerOf(opener).equals(text)) {
            return opener;
        }
        // Inside braces, a spare `)` or `]` is likelier than a lost `}`.
        if (opener == null || opener.getType() == OPEN_BRACE) {
            throw place(
                    new ScriptError(
                            "this `" + text + "` closes nothing", "remove it, or add the bracket that opens it"),
                    closer);
        }
        throw neverClosed(opener).note("this `" + text + "` comes first", span(closer));
    }

    private ScriptError neverClosed(Token opener) {
        return place(
                new ScriptError(
                        "this `" + opener.getText() + "` is never closed",
                        "add the missing `" + closerOf(opener) + "`"),
                opener);
    }

    private static String closerOf(Token opener) {
        return opener.getType() == OPEN_PAREN ? ")" : opener.getType() == OPEN_BRACE ? "}" : "]";
    }
}
