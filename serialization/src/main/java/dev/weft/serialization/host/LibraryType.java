package dev.weft.serialization.host;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JDK's immutable types that a host's objects may hold. Each is made again from one member. */
enum LibraryType {
    OPTIONAL(Optional.class),
    BIG_INTEGER(BigInteger.class),
    BIG_DECIMAL(BigDecimal.class),
    IDENTIFIER(UUID.class),
    INSTANT(Instant.class),
    DURATION(Duration.class),
    DATE(LocalDate.class),
    DATE_TIME(LocalDateTime.class),
    CASE_INSENSITIVE_ORDER(String.CASE_INSENSITIVE_ORDER.getClass()),
    REVERSE_ORDER(Comparator.reverseOrder().getClass());

    private final Class<?> own;

    LibraryType(Class<?> own) {
        this.own = own;
    }

    static @Nullable LibraryType of(Object value) {
        for (LibraryType type : values()) {
            if (type.own == value.getClass()) {
                return type;
            }
        }
        return null;
    }

    static @Nullable Object memberOf(Object value) {
        return value instanceof Optional<?> optional
                ? optional.orElse(null)
                : value instanceof Comparator ? null : value.toString();
    }

    Object build(@Nullable Object member) {
        return switch (this) {
            case OPTIONAL -> Optional.ofNullable(member);
            case BIG_INTEGER -> new BigInteger(text(member));
            case BIG_DECIMAL -> new BigDecimal(text(member));
            case IDENTIFIER -> UUID.fromString(text(member));
            case INSTANT -> Instant.parse(text(member));
            case DURATION -> Duration.parse(text(member));
            case DATE -> LocalDate.parse(text(member));
            case DATE_TIME -> LocalDateTime.parse(text(member));
            case CASE_INSENSITIVE_ORDER -> String.CASE_INSENSITIVE_ORDER;
            case REVERSE_ORDER -> Comparator.reverseOrder();
        };
    }

    private static String text(@Nullable Object member) {
        return (String) requireNonNull(member);
    }
}
