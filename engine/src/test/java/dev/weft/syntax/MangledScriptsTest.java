package dev.weft.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.binding.Binder;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever is done to a script, it either loads and binds or is refused with a message that has a place. */
class MangledScriptsTest {
    private static final String SCRIPT = """
            setwd ( "." )
            f = function ( matrix [ double ] X , int n = 2 ) return ( double a , double b ) { a = sum ( X ) ^ - n ; b = 1e3 }
            X <- matrix ( ifdef ( $v , .5 ) , rows = 2 , cols = $n ) /* note */
            [ a , X [ 1 , 1 ] ] = f ( X , n = 3 ) # note
            parfor ( i in seq ( 1 , 2 ) , par = 2 , opt = NONE ) { X [ f ( X ) , 1 : 2 ] += t ( X [ , i ] ) %*% X }
            for ( j in 1 : 2 ) if ( ! a > 1 & TRUE ) print ( 'a\\n' + a ) else while ( a %% 2 ) { a = min ( a , pi ) }
            print ( "%s" , [ 1 , 2 ] )
            """;
    private static final List<String> FOREIGN = List.of(
            "\"",
            "'",
            "\\",
            "/*",
            ".",
            "$",
            "$9",
            "::",
            "a::b",
            "source",
            "as",
            "break",
            "not",
            "elif",
            "implemented",
            "\0",
            "\r",
            "😀",
            "\uD83D",
            "5L",
            "99999999999999999999",
            "()",
            "[]",
            "{}",
            "ppred",
            "log",
            "table",
            "rand",
            "eval",
            "ifelse");

    @Test
    void onlyScriptErrorsComeOut() {
        List<String> words = List.of(SCRIPT.split(" "));
        Random random = new Random(7);
        int accepted = 0;
        int rounds = 20_000;
        for (int round = 0; round < rounds; round++) {
            String script = mangle(words, random);
            try {
                Binder.bind(Parsing.load(script, Map.of("n", "2")));
                accepted++;
            } catch (ScriptError e) {
                assertThat(e.render()).as(script).startsWith("test.dml:").doesNotContain("<EOF>", "null");
            } catch (RuntimeException e) {
                throw new AssertionError(script, e);
            }
        }
        assertThat(accepted).as("scripts that got through every check").isBetween(rounds / 100, rounds / 2);
    }

    private static String mangle(List<String> original, Random random) {
        List<String> words = new ArrayList<>(original);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(words.size());
            List<String> pool = random.nextInt(3) == 0 ? FOREIGN : original;
            String word = pool.get(random.nextInt(pool.size()));
            switch (random.nextInt(5)) {
                case 0 -> words.remove(at);
                case 1 -> words.add(at, word);
                case 2 -> words.set(at, word);
                case 3 -> words.set(at, words.get(at) + word);
                default -> Collections.swap(words, at, random.nextInt(words.size()));
            }
        }
        String script = String.join(" ", words);
        return random.nextInt(10) == 0 ? script.substring(0, random.nextInt(script.length())) : script;
    }
}
