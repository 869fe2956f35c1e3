package dev.weft.serialization;

import dev.weft.loop.LoopCode;
import dev.weft.loop.Site;
import dev.weft.serialization.host.ClassVersions;
import dev.weft.serialization.host.HostClasses;
import java.util.Map;

/** The code of a {@code Closure}. None travels: the other JVM must have the host's classes, in the same versions. */
record ClosureCode(Needs needs, Wire wire) implements LoopCode {
    /**
     * The {@link ClassVersions} by name. A class that the other JVM lacks is missed only when it is needed.
     *
     * @param reached the classes that have a part in the {@code ReachableCode}
     * @param beside the others in their jars and folders, which the body may yet find by a name that it computes
     */
    record Needs(Map<String, Long> reached, Map<String, Long> beside) {}

    @Override
    public Installed install(Site site) {
        return (arguments, inputs, files) -> new RemoteClosure(this, site, (ClosureArguments) arguments, inputs);
    }

    void check(ClassLoader loader, HostClasses classes) {
        needs.reached.forEach((name, version) -> {
            if (!wire.classVersions.matches(loader, name, version)) {
                throw classes.otherVersion(name);
            }
        });
        needs.beside.forEach((name, version) -> {
            // A fat jar holds libraries of which the worker has its own, ahead of the application's.
            if (!wire.classVersions.matches(loader, name, version)
                    && ClassLoader.getSystemResource(ClassVersions.fileOf(name)) == null) {
                throw classes.otherVersion(name);
            }
        });
    }
}
