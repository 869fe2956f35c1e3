package dev.weft.serialization.codec;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.weft.exec.ParforWireTypes;
import dev.weft.exec.shared.AccessLog;
import dev.weft.loop.LoopCode;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Patch;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParforWireTypesTest {
    /** Their codecs do not send each component as an object. */
    private static final Set<Class<?>> WRITTEN_BY_HAND = Set.of(AccessLog.Entries.class, Span.class);

    private final Schema schema = new Schema(List.of(new ParforWireTypes()));

    @Test
    void everyProgramNodeAndPartHasACodec() {
        Set<Class<?>> missing = new HashSet<>();
        Set<Class<?>> seen = new HashSet<>();
        for (JavaClass type : new ClassFileImporter().importPackages("dev.weft.program", "dev.weft.exec")) {
            if (Stream.of(Part.class, LoopArguments.class, LoopCode.class, Expr.class, Statement.class)
                    .anyMatch(type::isAssignableTo)) {
                findMissing(type.reflect(), seen, missing);
            }
        }
        assertThat(seen).contains(Expr.Binary.class, Statement.Parfor.class, Patch.class);
        // A loop that may leave its JVM reports a file's content instead. Regions stand only in plans, which each
        // JVM makes for itself.
        assertThat(missing)
                .extracting(Class::getSimpleName)
                .containsExactlyInAnyOrder("StagedFile", "FusedRegion", "OperatorBackend");
    }

    /** The numbers are those in the checkpoints of release 0.1.0. */
    @ParameterizedTest
    @CsvSource({
        "parfor.shipping.ParforArguments, 146850602",
        "parfor.shipping.ParforArguments$Small, 82078051",
        "parfor.check.OrderedEffects$Page, 212846363",
        "parfor.check.OrderedEffects$Printed, 195622261",
        "shared.WorkerView$Assigned, 205460194"
    })
    void aRenamedRecordKeepsItsNumber(String name, int number) throws ClassNotFoundException {
        Class<?> type = Class.forName("dev.weft.exec." + name);

        assertThat(requireNonNull(schema.entryOf(type)).number()).isEqualTo(number);
    }

    private void findMissing(Type named, Set<Class<?>> seen, Set<Class<?>> missing) {
        if (named instanceof ParameterizedType generic) {
            findMissing(generic.getRawType(), seen, missing);
            Stream.of(generic.getActualTypeArguments()).forEach(argument -> findMissing(argument, seen, missing));
        } else if (named instanceof Class<?> type && seen.add(type)) {
            if (type.isInterface() && type.isSealed()) {
                Stream.of(type.getPermittedSubclasses()).forEach(subtype -> findMissing(subtype, seen, missing));
            } else if (!MethodType.methodType(type).unwrap().returnType().isPrimitive() && !schema.has(type)) {
                missing.add(type);
            } else if (type.isRecord() && !WRITTEN_BY_HAND.contains(type)) {
                Stream.of(type.getRecordComponents())
                        .forEach(component -> findMissing(component.getGenericType(), seen, missing));
            }
        }
    }
}
