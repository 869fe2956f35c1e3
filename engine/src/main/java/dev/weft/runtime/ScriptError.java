package dev.weft.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault in a script or its input, as opposed to one in Weft. It is shown without a stack trace. */
public class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A further line of a message, with the source that it speaks of. */
    public record Note(String text, @Nullable Span span) {}

    private final String advice;
    private final transient List<Note> notes = new ArrayList<>();
    private transient @Nullable Span span;
    private @Nullable Long iteration;

    /** Both parts start in lower case and have no closing full stop. The advice says what to do about the problem. */
    public ScriptError(String problem, String advice) {
        this(problem, advice, null);
    }

    /** For a fault in the code of an embedding program, which wants its exception back. */
    public ScriptError(String problem, String advice, @Nullable Throwable cause) {
        super(problem, cause, false, false);
        this.advice = advice;
    }

    /** Places this error, unless code nearer to the fault already has. */
    public ScriptError at(Span place) {
        if (span == null) {
            span = place;
        }
        return this;
    }

    public ScriptError note(String text, @Nullable Span place) {
        notes.add(new Note(text, place));
        return this;
    }

    /** Another error at the same place, with the same notes. */
    public ScriptError reworded(String problem, String remedy) {
        ScriptError other = new ScriptError(problem, remedy, getCause());
        other.notes.addAll(notes);
        other.span = span;
        return other;
    }

    /** Notes the variable of a {@code parfor} that the error is leaving, so that of the outermost stays. Null for a double. */
    public void leaves(@Nullable Long loopVariable) {
        iteration = loopVariable;
    }

    public @Nullable Long iteration() {
        return iteration;
    }

    public @Nullable Span span() {
        return span;
    }

    public String advice() {
        return advice;
    }

    public List<Note> notes() {
        return List.copyOf(notes);
    }

    /** The whole message, ending in a line break. */
    public String render() {
        StringBuilder text = new StringBuilder();
        append(text, span, "error: " + getMessage());
        for (Note note : notes) {
            append(text, note.span(), "note: " + note.text());
        }
        return text.append("help: ").append(advice).append('\n').toString();
    }

    private static void append(StringBuilder text, @Nullable Span place, String line) {
        text.append(place == null ? line + "\n" : place + ": " + line + "\n" + place.excerpt());
    }
}
