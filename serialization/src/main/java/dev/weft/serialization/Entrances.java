package dev.weft.serialization;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Handle;

    /** The code at which a loop's objects enter the application. */
    final class Entrances {
        /** Those of its records and enums. */
        final Set<Class<?>> classes = new LinkedHashSet<>();

        /** The methods of lambdas, each with the class in which the lambda is written. */
        final Map<Handle, Class<?>> methods = new LinkedHashMap<>();

        List<Class<?>> roots() {
            List<Class<?>> roots = new ArrayList<>(methods.values());
            roots.addAll(classes);
            return roots;
        }
    }
