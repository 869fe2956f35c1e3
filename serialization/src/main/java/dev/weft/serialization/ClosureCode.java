package dev.weft.serialization;

import dev.weft.loop.LoopCode;
import dev.weft.loop.Site;
import java.util.Map;

/** The code of a {@link Closure}. None travels: the other JVM must have the host's classes, in the same versions. */
record ClosureCode(Needs needs, Wire wire) implements LoopCode {
    /** The {@link ClassVersions} by name. */
    record Needs(Map<String, Long> versions) {}

    @Override
    public Installed install(Site site) {
        return (parcel, inputs, files) -> new RemoteClosure(this, site, (ClosureParcel) parcel, inputs);
    }

    void check(HostClasses classes) {
        needs.versions.forEach((name, version) -> {
            if (!wire.classVersions.matches(classes.find(name), version)) {
                throw classes.otherVersion(name);
            }
        });
    }
}
