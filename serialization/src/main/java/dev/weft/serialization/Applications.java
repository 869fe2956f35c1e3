package dev.weft.serialization;

import dev.weft.serialization.host.ClassVersions;
import dev.weft.serialization.host.Entrances;
import dev.weft.serialization.host.HostClasses;
import dev.weft.serialization.host.ReachableCode;
import dev.weft.serialization.host.StaticField;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Finds what a worker must have of the application for a loop. That reads many class files, so it keeps the answers. */
final class Applications {

    /** It holds no class, so that the host can unload them. */
    record Application(ClosureCode code, List<StaticField> settings) {}

    private final Wire wire;
    private final Map<Class<?>, Map<Set<String>, Application>> known = Collections.synchronizedMap(new WeakHashMap<>());

    Applications(Wire wire) {
        this.wire = wire;
    }

    Application of(Entrances entrances) {

        return known.computeIfAbsent(
                        entrances.roots().stream().findFirst().orElse(Object.class),
                        unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(entrances.names(), unused -> survey(entrances));
    }

    private Application survey(Entrances entrances) {
        List<Class<?>> roots = entrances.roots();
        ReachableCode code = new ReachableCode(roots);
        entrances.classes.forEach(code::addInstance);
        entrances.methods.forEach(code::add);

        Set<Class<?>> classes = new LinkedHashSet<>(roots);
        classes.addAll(code.classes());
        classes.removeIf(HostClasses::isJdks);
        Map<String, Long> reached = new TreeMap<>();
        Map<String, Long> beside = new TreeMap<>();
        Set<String> listed = new HashSet<>();
        for (Class<?> type : classes) {
            ClassLoader loader = type.getClassLoader();
            reached.put(type.getName(), wire.classVersions.of(loader, type.getName()));
            for (String name : ClassVersions.neighbours(type, listed)) {
                if (!ReachableCode.isPlatforms(name)) {
                    beside.put(name, wire.classVersions.of(loader, name));
                }
            }
        }
        beside.keySet().removeAll(reached.keySet());
        return new Application(
                new ClosureCode(new ClosureCode.Needs(reached, beside), wire),
                code.statics().stream()
                        .filter(code::isSetting)
                        .map(StaticField::of)
                        .toList());
    }
}
