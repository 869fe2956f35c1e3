package dev.weft.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.IntValue;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.program.Expr;
import dev.weft.program.ParforOptions;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParforParametersTest {
    @Test
    void everyParameterIsRead() {
        ParforOptions options = options("""
                CHECK=0, par=n + 1, TaskPartitioner=factoring_cmax, tasksize="8", datapartitioner='Local',
                resultmerge=LOCAL_FILE, mode=$mode, opt=ifdef($opt, NONE), log=debug, profile="1"
                """);
        assertThat(options.check()).isFalse();
        assertThat(Printer.text(options.par())).isEqualTo("n + 1");
        assertThat(options.taskPartitioner()).isEqualTo(TaskPartitioner.FACTORING_CMAX);
        assertThat(((Expr.Literal) options.taskSize()).value()).isEqualTo(new IntValue(8));
        assertThat(options.dataPartitioner()).isEqualTo(ParforOptions.DataPartitioner.LOCAL);
        assertThat(options.resultMerge()).isEqualTo(ParforOptions.ResultMerge.LOCAL_FILE);
        assertThat(options.mode()).isEqualTo(ParforOptions.Mode.REMOTE_SPARK);
        assertThat(options.optimizer()).isEqualTo(ParforOptions.Optimizer.NONE);
        assertThat(options.log()).isEqualTo(ParforOptions.LogLevel.DEBUG);
        assertThat(options.profile()).isTrue();
    }

    @Test
    void unspecifiedMeansNotGiven() {
        assertThat(options("check=UNSPECIFIED, par=unspecified, mode=\"UNSPECIFIED\", profile=0"))
                .isEqualTo(ParforOptions.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chunkiness=2              | no parameter `chunkiness`              | check, par, taskpartitioner
            tasksze=2                 | no parameter `tasksze`                 | did you mean `tasksize`?
            taskpartitioner=SIDEWAYS  | `taskpartitioner` cannot be `SIDEWAYS` | FACTORING, NAIVE, FIXED, STATIC
            check=2                   | `check` cannot be `2`                  | 0, 1
            profile=TRUE              | `profile` cannot be `TRUE`             | 0, 1
            mode=a + b                | `mode` cannot be computed              | LOCAL, CLUSTER
            par=0                     | `par` cannot be `0`                    | 1 or more
            par=TRUE                  | `par` cannot be `TRUE`                 | 1 or more
            tasksize=-4               | `tasksize` cannot be `-4`              | 1 or more
            tasksize="many"           | `tasksize` cannot be `many`            | 1 or more
            par=2, PAR=2              | `par` is given twice                   | remove
            """)
    void anErrorNamesTheParameterAndWhatIsAllowed(String parameters, String problem, String advice) {
        ScriptError error = Parsing.refusal(loop(parameters));
        assertThat(error.getMessage()).contains(problem);
        assertThat(error.advice()).contains(advice);
    }

    private static ParforOptions options(String parameters) {
        Program program = Parsing.load(loop(parameters), Map.of("mode", "remote_spark"));
        return ((Statement.Parfor) program.body().get(0)).options();
    }

    private static String loop(String parameters) {
        return "parfor (i in 1:4, " + parameters + ") {}";
    }
}
