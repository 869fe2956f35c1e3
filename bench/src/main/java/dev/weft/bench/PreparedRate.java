package dev.weft.bench;

import dev.weft.PreparedScript;
import dev.weft.Weft;

/** {@link Scoring} as a prepared script. */
public final class PreparedRate {
    private PreparedRate() {}

    public static void main(String[] args) throws Exception {
        try (Weft weft = Weft.create()) {
            PreparedScript script =
                    weft.script(Scoring.SCRIPT).inputs("X", "C").outputs("R").prepare();
            Scoring.measure(
                    "Weft",
                    (rows, centres) -> weft.run(script.work().with("X", rows).with("C", centres))
                            .get("R")
                            .asMatrix()
                            .toRows());
        }
    }
}
