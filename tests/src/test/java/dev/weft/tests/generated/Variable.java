package dev.weft.tests.generated;

/** A variable of a generated program. The sides of a matrix are {@code n}, {@code m} or {@code 1}, and never change. */
record Variable(String name, Variable.Kind kind, String rows, String cols) {
    enum Kind {
        NUMBER,
        /** An int from 1 to {@link Expressions#LEAST_SIDE}, and so a valid index. */
        COUNTER,
        MATRIX,
        /** The row of a result that an iteration owns, and so may read while it overwrites it. Its name has the subscript. */
        OWN_ROW,
        /** Of {@link Expressions#LEAST_SIDE} matrices. */
        LIST
    }

    static Variable number(String name) {
        return new Variable(name, Kind.NUMBER, "", "");
    }

    static Variable counter(String name) {
        return new Variable(name, Kind.COUNTER, "", "");
    }

    static Variable matrix(String name, String rows, String cols) {
        return new Variable(name, Kind.MATRIX, rows, cols);
    }

    boolean is(Kind wanted, String height, String width) {
        return kind == wanted && rows.equals(height) && cols.equals(width);
    }

    /** The position of a subscript along one side. */
    static String at(String side, String index) {
        return side.equals("1") ? "1" : index;
    }
}
