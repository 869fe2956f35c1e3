package dev.weft.exec;

import dev.weft.loop.remote.WireTypes;
import java.nio.file.Path;

/** The classes that a {@code parfor} sends between JVMs. Those of the program follow from its code's components. */
public final class ParforVocabulary implements WireTypes {
    @Override
    public void declare(Registry registry) {
        registry.formerly(ParforParcel.class, "ParforParcel");
        registry.formerly(Journal.class, "Journal");
        registry.formerly(LoopVariable.Assigned.class, "LastValueMerge$Assigned");
        registry.converted(Path.class, String.class, Path::toString, Path::of);
        registry.converted(
                ParforCode.class,
                ParforCode.Plain.class,
                code -> code.plain,
                plain -> new ParforCode(plain, new LoopSteps()));
        registry.plain(ParforParcel.class);
        registry.converted(Partial.class, Partial.Plain.class, Partial::plain, Partial::new);
        registry.converted(
                AccessLog.Entries.class, AccessLog.Plain.class, AccessLog.Entries::plain, AccessLog.Plain::entries);
        registry.plain(Journal.Page.class);
        registry.plain(Journal.Notice.class);
        registry.plain(Overlay.Written.class);
        registry.plain(Accumulator.Gathered.class);
        registry.plain(LoopVariable.Assigned.class);
    }
}
