package dev.weft.exec.run;

import dev.weft.data.Value;
import java.util.List;

/** A function of the embedding program that a script may call, on any thread. */
public interface HostFunction {
    /** The arguments may change once it returns, and the script may change the result. */
    Value call(List<Value> arguments);
}
