package dev.weft.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault in a script or its input, as opposed to one in Weft. It is shown without a stack trace. */
public class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Enough to find one's way back, without a page of notes for a recursion. */
    private static final int MOST_STEPS_BACK = 6;

    /** A further line of a message, with the source that it speaks of. */
    public record Note(String text, @Nullable Span span) {}

    /** What code that handles an error may go by, since a script's own {@code stop} can say anything. */
    public enum Kind {
        GENERAL,
        OUT_OF_MEMORY,
        /** A remote worker lacks a class or a built-in, or has another version of it. */
        WORKER_SETUP
    }

    private final String advice;
    private Kind kind = Kind.GENERAL;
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

    public ScriptError ofKind(Kind what) {
        kind = what;
        return this;
    }

    public Kind kind() {
        return kind;
    }

    /** Places this error, unless code nearer to the fault already has. */
    public ScriptError at(Span place) {
        if (span == null) {
            span = place;
            leaveInlined(place);
        }
        return this;
    }

    /** Notes a call that the error is leaving. */
    public ScriptError inCall(String function, Span call) {
        return within("this call of " + function, call);
    }

    /** Notes a call or a loop that the error is leaving, and the inlined calls around it. */
    public ScriptError within(String what, Span place) {
        if (notes.size() < MOST_STEPS_BACK) {
            note("in " + what, place);
            leaveInlined(place);
        }
        return this;
    }

    private void leaveInlined(Span place) {
        Span.Inlining inlining = place.inlining();
        if (inlining != null) {
            inCall(inlining.function(), inlining.call());
        }
    }

    public ScriptError note(String text, @Nullable Span place) {
        notes.add(new Note(text, place));
        return this;
    }

    /** Another error at the same place, with the same notes. */
    public ScriptError reworded(String problem, String remedy) {
        return new ScriptError(problem, remedy, getCause()).ofKind(kind).restore(span, notes);
    }

    /** Takes over what another error has gathered, in which inlined calls are noted already. */
    public ScriptError restore(@Nullable Span place, List<Note> gathered) {
        span = place;
        notes.addAll(gathered);
        return this;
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
