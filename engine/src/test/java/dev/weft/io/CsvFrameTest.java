package dev.weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Frame;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFrameTest extends FileFixture {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        a, b c\\r\\n\\r\\n" d","e,""f""\\n"\\n,"" => rows=3                         => `<a> <b c> / < d> <e,"f"\\n> / null null`
        name;size\\nfig, dried;1,5                 => header=TRUE schema=string,double => <fig, dried> 1.5
        a\\tb, c\\nd\\te                           =>                         => <a> <b, c> / <d> <e>
        a;b\\nc\\nd                                =>                         => <a;b> / <c> / <d>
        9007199254740993,true,NA\\n,,              => schema=int,boolean,int rows=2  => 9007199254740993 TRUE null / null null null
        x,\\n?,2                                   => schema=string,int default=7 naStrings=? => <x> 7 / null 2
        a\\n\\nb\\n\\n                             =>                         => <a> / null / <b>
        a,b,\\nx,y,\\n,,\\nz,,\\n,,\\n,,           => header=TRUE             => <x> <y> / null null / <z> null
        Report,,\\n,,\\na,b,c\\nd,e,f              => header=TRUE             => <d> <e> <f>
            \043 From: here\\n# To: there\\na;b\\nc;d     => header=TRUE             => <c> <d>
            Report\\na,b\\nc,−1.5                      => header=TRUE schema=string,double => <c> -1.5
            a,,\\n1,2,3\\n4,5,6                        => header=TRUE cols=3      => <1> <2> <3> / <4> <5> <6>
            '=1+1                                      =>                         => <'=1+1>
        """)
    void readsCells(String content, String options, String expected) {
        assertThat(cells(read(save("f.csv", content), asFrame(options)))).isEqualTo(expected.translateEscapes());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        a,b\\nc,d\\ne              =>                   => line 3: expected 2 fields
        a,1\\nb,2.5                => schema=string,int => line 2, column 2: "2.5" is not an int
        a;12.000                   => schema=string,int => "12.000" could have a decimal mark
        a,yes                      => schema=string,boolean => "yes" is not a boolean
        a,b                        => schema=string     => the schema has 1 types for 2 columns
        1,5;2\\n2,5;3              =>                   => both "," and ";" could be the separator
        Report\\na;b\\nc;d         => header=TRUE       => line 2: expected 1 field, as on line 1, but found 2
        a,b,\\nc,d,e               => header=TRUE       => line 2: expected 2 fields
        Report,,\\na,b,c\\nd,e,f   => header=TRUE       => line 1: the header names only the first of 3 columns
        """)
    void refusesWhatIsInDoubt(String content, String options, String cause) {
        assertThat(readError(save("f.csv", content), asFrame(options))).contains(cause);
    }

    @Test
    void namesAColumnThatTheHeaderLeavesBlank() {
        assertThat(((Frame) read(save("f.csv", "\uFEFF,Größe \n0,1"), asFrame("header=TRUE"))).names())
                .containsExactly("C1", "Größe");
    }

    @Test
    void placesTextThatIsNotUtf8() {
        save("f.csv", "a,b\nc,Höhe".getBytes(ISO_8859_1));
        assertThat(readError("f.csv", asFrame(""))).contains("line 2, column 2: \"H?he\" is not UTF-8");
    }

    @Test
    void keepsLineBreaksInQuotesWhereverTheFileIsCut() {
        String cell = "x,y\n".repeat(500);
        Frame frame = (Frame) read(save("f.csv", ("a,\"" + cell + "\"\n").repeat(400)), asFrame("sep=,"));
        assertThat(cells(frame)).isEqualTo(String.join(" / ", Collections.nCopies(400, "<a> <" + cell + ">")));
    }

    @Test
    void writesFormulasAsText() throws IOException {
        Frame frame =
                (Frame) read(save("in.csv", "=name,b\n=1+1,-2.5\n'@x,'plain\na;=b,-"), asFrame("header=TRUE sep=,"));
        write(frame, "out.csv", "format=csv header=TRUE");
        assertThat(content("out.csv")).isEqualTo("'=name,b\n'=1+1,-2.5\n''@x,'plain\n\"a;=b\",-\n");
        assertThat(read("out.csv", "")).usingRecursiveComparison().isEqualTo(frame);

        write(frame, "raw.csv", "format=csv escapeFormulas=FALSE");
        assertThat(content("raw.csv")).startsWith("=1+1,-2.5\n'@x,");
        assertThat(cells(read("raw.csv", ""))).isEqualTo(cells(frame));
    }

    private static String asFrame(String options) {
        return ("data_type=frame " + (options == null ? "" : options)).strip();
    }
}
