package dev.weft.syntax;

import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.syntax.DmlParser.ImportContext;
import dev.weft.syntax.DmlParser.SetwdContext;
import dev.weft.syntax.DmlParser.SimpleContext;
import dev.weft.syntax.DmlParser.StatementContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * One file of a program, as the pieces of text from which a smaller file can be put together.
 *
 * @param libraryPath null for a file of the user's own
 * @param code its top-level statements and its functions, in order
 * @param directives its {@code source} and {@code setwd} statements at any depth, in order
 */
public record Outline(Source source, @Nullable String libraryPath, List<Piece> code, List<Directive> directives) {
    /**
     * @param from where it starts in the file, in code points
     * @param arguments the {@code $} arguments that it names
     * @param tested the variables that it gives to {@code exists}
     */
    public record Piece(
            boolean isFunction,
            int line,
            int column,
            int from,
            int until,
            String text,
            Set<String> arguments,
            Set<String> tested) {}

    /** Both the alias and the name of the imported source are null for {@code setwd}. */
    public record Directive(
            Piece piece, @Nullable String alias, @Nullable String imported) {}

    /** The position in {@link #code} of the piece that holds a place in this file. */
    public int indexOf(Span place) {
        int low = 0;
        int high = code.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            Piece piece = code.get(middle);
            if (piece.line < place.line() || (piece.line == place.line() && piece.column <= place.column())) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The file's statements must have been built, since that is what opens its imports. */
    public static Outline of(ScriptFile file) {
        List<Token> tokens = file.tokens().all();
        List<Piece> code = new ArrayList<>();
        int at = 0;
        for (StatementContext statement : file.statements()) {
            int from = at;
            while (tokens.get(at).getStartIndex() <= statement.getStop().getStartIndex()) {
                at++;
            }
            if (!(statement instanceof ImportContext || statement instanceof SetwdContext)) {
                boolean isFunction = statement instanceof SimpleContext simple && simple.function() != null;
                code.add(piece(tokens.subList(from, at), isFunction));
            }
        }
        List<Directive> directives = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).getType() == DmlParser.SOURCE) {
                // source ( "path" ) as alias
                String alias = tokens.get(i + 5).getText();
                String imported = file.nameImportedAs(alias);
                if (imported != null) {
                    directives.add(new Directive(piece(tokens.subList(i, i + 6), false), alias, imported));
                }
            } else if (tokens.get(i).getType() == DmlParser.SETWD) {
                directives.add(new Directive(piece(tokens.subList(i, i + 4), false), null, null));
            }
        }
        return new Outline(file.source(), file.libraryPath(), code, directives);
    }

    private static Piece piece(List<Token> tokens, boolean isFunction) {
        Set<String> arguments = new HashSet<>();
        Set<String> tested = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.getType() == DmlParser.ARGUMENT) {
                arguments.add(token.getText().substring(1));
            } else if (i >= 2
                    && tokens.get(i - 1).getType() == DmlParser.OPEN_PAREN
                    && tokens.get(i - 2).getText().equals("exists")) {
                String name = token.getText();
                tested.add(token.getType() == DmlParser.STRING ? name.substring(1, name.length() - 1) : name);
            }
        }
        Token first = tokens.get(0);
        int last = tokens.get(tokens.size() - 1).getStopIndex();
        String text = first.getInputStream().getText(Interval.of(first.getStartIndex(), last));
        return new Piece(
                isFunction,
                first.getLine(),
                first.getCharPositionInLine() + 1,
                first.getStartIndex(),
                last + 1,
                text,
                arguments,
                tested);
    }
}
