package dev.weft.exec;

import dev.weft.exec.parfor.check.OrderedEffects;
import dev.weft.exec.parfor.shipping.ParforArguments;
import dev.weft.exec.parfor.shipping.ParforCode;
import dev.weft.exec.reduction.Partial;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.Overlay;
import dev.weft.exec.shared.WorkerView;
import dev.weft.loop.remote.WireTypes;
import dev.weft.optimize.Scope;
import dev.weft.program.Instruction;
import java.nio.file.Path;

/** The classes that a {@code parfor} sends between JVMs. Those of the program follow from its code's components. */
public final class ParforWireTypes implements WireTypes {
    @Override
    public void declare(Registry registry) {
        registry.formerly(ParforArguments.class, "ParforParcel");
        registry.formerly(Instruction.class, "Operator");
        registry.formerly(Scope.Plain.class, "Scope");
        registry.formerly(OrderedEffects.class, "Journal");
        registry.formerly(WorkerView.Assigned.class, "LastValueMerge$Assigned");
        registry.converted(Path.class, String.class, Path::toString, Path::of);
        registry.converted(
                ParforCode.class,
                ParforCode.Plain.class,
                code -> code.plain,
                plain -> new ParforCode(plain, new LoopSteps()));
        registry.plain(ParforArguments.class);
        registry.converted(Partial.class, Partial.Plain.class, Partial::plain, Partial::new);
        registry.converted(
                AccessLog.Entries.class, AccessLog.Plain.class, AccessLog.Entries::plain, AccessLog.Plain::entries);
        registry.plain(OrderedEffects.Page.class);
        registry.plain(OrderedEffects.Notice.class);
        registry.plain(Overlay.Written.class);
        registry.plain(Accumulator.Gathered.class);
        registry.plain(WorkerView.Assigned.class);
    }
}
