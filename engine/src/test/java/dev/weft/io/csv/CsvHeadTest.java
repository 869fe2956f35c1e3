package dev.weft.io.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Frame;
import dev.weft.io.FileFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No row may vanish into the titles, and no header may turn into a row. */
class CsvHeadTest extends FileFixture {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        TRUE,FALSE\\n1,2                           =>                    => 1 0 / 1 2
        a,b\\nTrue,false\\nNA,"TRUE"               => header=TRUE        => 1 0 / NaN 1
        id,true,missing\\n1,2,3                    =>                    => 1 2 3
        a,b\\nND,ND\\n1,2                          => naStrings=ND       => NaN NaN / 1 2
        ND,ND\\n1,2                                => header=TRUE        => 1 2
        x\\n""\\n4.5\\n""                          => default=NaN        => NaN / 4.5 / NaN
        ""\\n4.5                                   => header=TRUE        => 4.5
        x,y\\nmm,kg\\n1,2                          => skip=1 header=TRUE => 1 2
        Samples,3\\n1,2                            => skip=1             => 1 2
        Source,lab\\nBy,me\\n\\nx,y\\n1,2          =>                    => 1 2
        \043 made, by,me\\nx,y,z\\n1,2,3           =>                    => 1 2 3
        Title\\n\\nx\\n1                           =>                    => 1
        ,0,1,2\\n7,1,,3                            => default=NaN        => 7 1 NaN 3
        Title\\n,0,1,2\\n7,1,2,3                   => header=TRUE        => 7 1 2 3
        ,0\\n0,5\\n1,6                             =>                    => 0 5 / 1 6
        ,0,1,2\\n7,1,2,3                           => header=FALSE fill=TRUE => 0 0 1 2 / 7 1 2 3
        a,b,c,d\\n,0,1,2                           => fill=TRUE          => 0 0 1 2
        a,b\\n0,1,2\\n1,2.5,3                       => header=TRUE        => 0 1 2 / 1 2.5 3
        0,1,2\\n3,4.5,5                            =>                    => 0 1 2 / 3 4.5 5
        "","a","b"\\n"n",NA,NA\\n"s",1,2           =>                    => NaN NaN / 1 2
        "a"\\t"b"\\n"n"\\t1\\t2\\n"s"\\t3\\t4      => header=TRUE        => 1 2 / 3 4
        "a" "b"\\n"n" 1 2\\n"s" 3 4                =>                    => 1 2 / 3 4
        "a","b"\\n"1",3,4\\n"2",5,6                =>                    => 1 3 4 / 2 5 6
        """)
    void findsTheRows(String content, String options, String expected) {
        assertThat(cells(read(save("m.csv", content), options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        a,b\\nmissing,missing\\n1,2      => header=TRUE => line 2, column 1: "missing" is not => naStrings="missing"
        a,b\\nlate,lost\\n1,2            =>             => line 2, column 1: "late" is not    => skip=1
        a,b\\n\\nlate,lost\\n1,2         => header=TRUE => line 3, column 1: "late" is not    => skip=2
        a,b\\n\\nlate,lost\\n\\n1,2      =>             => line 3, column 1: "late" is not    => naStrings
        x,y,z\\nmm,%,kg\\n1,2,3          =>             => line 2, column 1: "mm" is not      => skip=1
        x\\npending\\n1                  =>             => line 2, column 1: "pending" is not => naStrings
        a,b\\nlate,\\n1,2                =>             => line 2, column 1: "late" is not    => naStrings
        ND,missing\\n1,2                 =>             => line 1, column 1: "ND" is not      => header=TRUE
        NA,?\\n1,2                       =>             => line 1, column 2: "?" is not       => header=TRUE
        TRUE,ND\\n1,2                    =>             => line 1, column 2: "ND" is not      => header=TRUE
        low,low\\n1,2                    =>             => line 1, column 1: "low" is not     => header=TRUE
        missing,,\\n1,2,3                =>             => line 1, column 1: "missing" is not => header=TRUE
        \043 a,b\\nND,ND\\n1,2           =>             => line 2, column 1: "ND" is not      => naStrings
        ""\\n4.5                         =>             => line 1, column 1: this field is empty => default=NaN
        x\\n""\\n4.5                     =>             => line 2, column 1: this field is empty => default=NaN
        x\\n4.5\\n""\\n                  =>             => line 3, column 1: this field is empty => default=NaN
        1,2\\n,4                         => format=csv  => line 2, column 1: this field is empty => fill=TRUE
        ,0,1\\n1,1,0                     => default=NaN => line 1: this line could be a row   => header=FALSE
        0,1,2\\n0.5,1.0,2.5              =>             => line 1: this line could be a row   => header=TRUE
        name,a\\nn,1\\ns,2               =>             => line 2, column 1: "n" is not       => frame
        ,a\\nND,1\\n3,2                  =>             => line 2, column 1: "ND" is not      => naStrings
        1 234\\n5 678                    =>             => line 1, column 1: "1 234" is not   => sep=
        1  2  3\\n4     6                =>             => line 2: expected 3 fields          => same number
        """)
    void refusesWhatIsInDoubt(String content, String options, String cause, String remedy) {
        assertThat(readError(save("m.csv", content), options)).containsSubsequence(cause, "help:", remedy);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        `  1.5  -3\\n\\n -7.5   4 \\n`     => sep=\\s           => 1.5 -3 / -7.5 4
        `  1.5  -3\\n  7.5  -4`            => sep=\\s fill=TRUE => 1.5 -3 / 7.5 -4
        ` x   y\\r\\n 1   2\\r\\n10 NaN`   =>                   => 1 2 / 10 NaN
        `# run 7\\n1 2 3\\n4 5 6`          =>                   => 1 2 3 / 4 5 6
        `1  3\\n4 5 6`                     => sep=\\s fill=TRUE => 1 0 3 / 4 5 6
        `1  3\\n4  6`                      => sep=\\s fill=TRUE cols=3 => 1 0 3 / 4 0 6
        `a   "b c"\\n dd  ""  \\n`         => sep=\\s data_type=frame  => <a> <b c> / <dd> null
        `"a b"  "c"\\n"d" "e"`             => sep=\\s data_type=frame  => <a b> <c> / <d> <e>
        `a b\\nc d`                        => data_type=frame   => <a b> / <c d>
        """)
    void readsColumnsThatSpacesAlign(String content, String options, String expected) {
        assertThat(cells(read(save("m.csv", content), options))).isEqualTo(expected);
    }

    @Test
    void keepsTheGapsOfItsOwnFileBetweenSpaces() {
        var matrix = random(300, 5, 0.3, 1);
        write(matrix, "m", "format=csv sep=\\s sparse=TRUE");
        assertSameBits(read("m", ""), matrix);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        "crop"\\t"tons"\\n"n"\\t"oats"\\t4.5\\n"s"\\t"rye"\\t3 => C1 crop tons => <n> <oats> <4.5> / <s> <rye> <3>
        "crop" "tons"\\n"1" "red oats" 4.5\\n"2" NA 3          => C1 crop tons => <1> <red oats> <4.5> / <2> <NA> <3>
        crop,tons\\nn,oats,\\ns,rye,3                          => C1 crop tons => <n> <oats> null / <s> <rye> <3>
        "tons"\\n"n"\\t4\\n"s"\\t3                             => C1 tons      => <n> <4> / <s> <3>
        a,b\\nc,d,\\ne,f,                                      => a b          => <c> <d> / <e> <f>
        x\\n""\\na\\n""\\n                                     => x            => null / <a> / null
        """)
    void namesTheColumnsOfAFrame(String content, String names, String expected) {
        Frame frame =
                (Frame) read(save("f.csv", content), "data_type=frame header=TRUE cols=" + names.split(" ").length);
        assertThat(String.join(" ", frame.names())).isEqualTo(names);
        assertThat(cells(frame)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        item,price\\na,1,5\\nb,2,25          =>       => its commas could be decimal marks
        a,b\\nc,d,e\\nc,f,g                  =>       => line 2: expected 2 fields
        name\\nAnn\\nBob\\nLee, Jo\\n5       => sep=, => line 4: expected 1 field
        name\\nAnn\\n\\nLee, Jo              => sep=, => line 4: expected 1 field
        """)
    void takesNoStraySeparatorForRowNamesOrAHeader(String content, String options, String cause) {
        assertThat(readError(save("f.csv", content), "data_type=frame header=TRUE " + (options == null ? "" : options)))
                .contains(cause);
    }
}
