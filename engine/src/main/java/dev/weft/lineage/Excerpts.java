package dev.weft.lineage;

import static java.util.Objects.requireNonNull;

import dev.weft.program.UserFunction;
import dev.weft.syntax.Outline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The text of some statements and functions, with the {@code source} statements that lead from one to another. */
final class Excerpts {
    /** The script comes first. */
    private final Map<String, Outline> files = new LinkedHashMap<>();
    /** By the name of the source, then by position. Only the files that are needed have an entry. */
    private final Map<String, NavigableMap<Integer, Outline.Piece>> chosen = new HashMap<>();

    /** @param keepsEveryImport as {@code eval} may name any function of them */
    Excerpts(List<Outline> outlines, BitSet statements, Collection<UserFunction> functions, boolean keepsEveryImport) {
        for (Outline file : outlines) {
            files.put(file.source().name(), file);
            for (Outline.Directive directive : file.directives()) {
                if (keepsEveryImport && file.libraryPath() == null && directive.imported() != null) {
                    piecesOf(directive.imported());
                }
            }
        }
        for (int piece = statements.nextSetBit(0); piece >= 0; piece = statements.nextSetBit(piece + 1)) {
            choose(outlines.get(0), piece);
        }
        for (UserFunction function : functions) {
            Outline file = requireNonNull(files.get(function.span().source().name()));
            choose(file, file.indexOf(function.span()));
        }
        int needed;
        do {
            needed = chosen.size();
            for (Outline file : outlines) {
                chooseDirectives(file);
            }
        } while (chosen.size() > needed);
    }

    private void choose(Outline file, int index) {
        Outline.Piece piece = file.code().get(index);
        piecesOf(file.source().name()).put(piece.from(), piece);
    }

    private NavigableMap<Integer, Outline.Piece> piecesOf(String source) {
        return chosen.computeIfAbsent(source, unused -> new TreeMap<>());
    }

    private void chooseDirectives(Outline file) {
        String name = file.source().name();
        List<Outline.Piece> folders = new ArrayList<>();
        for (Outline.Directive directive : file.directives()) {
            if (directive.imported() == null) {
                folders.add(directive.piece());
            } else if (holds(name, directive.piece())) {
                piecesOf(directive.imported());
            } else if (chosen.containsKey(directive.imported())
                    && (file.libraryPath() == null || chosen.containsKey(name))) {
                // eval knows an imported function by a path that starts with the last setwd.
                folders.add(directive.piece());
                for (Outline.Piece piece : folders) {
                    if (!holds(name, piece)) {
                        piecesOf(name).put(piece.from(), piece);
                    }
                }
                folders.clear();
            }
        }
    }

    private boolean holds(String source, Outline.Piece piece) {
        Map.Entry<Integer, Outline.Piece> before =
                chosen.containsKey(source) ? piecesOf(source).floorEntry(piece.from()) : null;
        return before != null && before.getValue().until() > piece.from();
    }

    Set<String> arguments() {
        Set<String> names = new HashSet<>();
        for (NavigableMap<Integer, Outline.Piece> pieces : chosen.values()) {
            for (Outline.Piece piece : pieces.values()) {
                names.addAll(piece.arguments());
            }
        }
        return names;
    }

    List<Trace.Listing> listings() {
        List<Trace.Listing> listings = new ArrayList<>();
        for (Outline file : files.values()) {
            if (chosen.containsKey(file.source().name())) {
                listings.add(listing(file));
            }
        }
        return listings;
    }

    private Trace.Listing listing(Outline file) {
        String name = file.source().name();
        Map<String, String> imports = new TreeMap<>();
        for (Outline.Directive directive : file.directives()) {
            Outline imported = directive.imported() == null ? null : files.get(directive.imported());
            if (imported != null && imported.libraryPath() == null && holds(name, directive.piece())) {
                imports.put(directive.alias(), imported.source().name());
            }
        }
        NavigableMap<Integer, String> lines = new TreeMap<>();
        StringBuilder open = new StringBuilder();
        int number = 0;
        for (Outline.Piece piece : piecesOf(name).values()) {
            int line = piece.line();
            for (String text : piece.text().split("\n", -1)) {
                if (line != number && number > 0) {
                    lines.put(number, open.toString());
                    open.setLength(0);
                }
                open.append(line == number ? " " : "").append(text);
                number = line++;
            }
        }
        if (number > 0) {
            lines.put(number, open.toString());
        }
        return new Trace.Listing(
                file.libraryPath() == null ? name : file.libraryPath(), file.libraryPath() != null, imports, lines);
    }
}
