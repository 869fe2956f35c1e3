package dev.weft.bench;

import java.lang.reflect.Array;
import java.lang.reflect.Method;

/** {@link Scoring} through SystemDS's JMLC, by reflection so that no build needs its jars. */
public final class JmlcRate {
    private JmlcRate() {}

    /** @param args {@code parallel} to turn on JMLC's option for parallel loops */
    public static void main(String[] args) throws Exception {
        Class<?> option = Class.forName("org.apache.sysds.conf.CompilerConfig$ConfigType");
        boolean parallel = args[0].equals("parallel");
        Object options = Array.newInstance(option, parallel ? 1 : 0);
        if (parallel) {
            Array.set(
                    options,
                    0,
                    option.getField("PARALLEL_LOCAL_OR_REMOTE_PARFOR").get(null));
        }
        Class<?> type = Class.forName("org.apache.sysds.api.jmlc.Connection");
        try (AutoCloseable connection =
                (AutoCloseable) type.getConstructor(options.getClass()).newInstance(options)) {
            String text = "X = read(\"X\")\nC = read(\"C\")\n" + Scoring.SCRIPT + "write(R, \"R\")\n";
            Object script = type.getMethod("prepareScript", String.class, String[].class, String[].class)
                    .invoke(connection, text, new String[] {"X", "C"}, new String[] {"R"});
            Method set = script.getClass().getMethod("setMatrix", String.class, double[][].class);
            Method execute = script.getClass().getMethod("executeScript");
            Method get = execute.getReturnType().getMethod("getMatrix", String.class);
            Scoring.measure("JMLC, " + args[0], (rows, centres) -> {
                set.invoke(script, "X", rows);
                set.invoke(script, "C", centres);
                return (double[][]) get.invoke(execute.invoke(script), "R");
            });
        }
    }
}
