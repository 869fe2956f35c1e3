import java.io.PrintStream;
import org.apache.sysds.api.DMLScript;

/** Runs many scripts in one start of SystemDS, which takes seconds. What NAME prints goes to NAME.peer. */
final class PeerBatch {
    public static void main(String[] scripts) throws Exception {
        for (String script : scripts) {
            try (PrintStream out = new PrintStream(script + ".peer")) {
                System.setOut(out);
                System.setErr(out);
                DMLScript.main(new String[] {"-f", script, "-exec", "singlenode"});
            }
        }
        System.exit(0);
    }
}
