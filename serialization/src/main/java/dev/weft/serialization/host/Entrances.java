package dev.weft.serialization.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;

/** The code at which a loop's objects enter the application. */
public final class Entrances {
    /** Those of its records and enums. */
    public final Set<Class<?>> classes = new LinkedHashSet<>();

    /** The methods of lambdas, each with the class in which the lambda is written. */
    public final Map<Handle, Class<?>> methods = new LinkedHashMap<>();

    /** Tell these from any others, and keep no class loaded. */
    public Set<String> names() {
        Set<String> names = new HashSet<>();
        classes.forEach(type -> names.add(type.getName()));
        methods.keySet().forEach(method -> names.add(method.toString()));
        return names;
    }

    public List<Class<?>> roots() {
        List<Class<?>> roots = new ArrayList<>(methods.values());
        roots.addAll(classes);
        return roots;
    }
}
