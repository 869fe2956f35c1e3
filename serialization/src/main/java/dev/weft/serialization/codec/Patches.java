package dev.weft.serialization.codec;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.loop.result.Patch;

/** The one encoding of a patch: stretches of single cells and blocks, in the order in which they were written. */
final class Patches {
    private static final byte END = 0;
    private static final byte CELLS = 1;
    private static final byte BLOCK = 2;

    private Patches() {}

    static void write(Encoder out, Patch patch) {
        patch.replay(new Patch.Receiver() {
            @Override
            public void cell(int row, int col, double value) {
                cells(new long[] {Patch.place(row, col)}, new double[] {value}, 0, 1);
            }

            @Override
            public void cells(long[] places, double[] values, int from, int until) {
                out.writeByte(CELLS);
                out.count(until - from);
                out.numbers(values, from, until - from);
                for (int i = from; i < until; i++) {
                    out.count(Patch.row(places[i]));
                    out.count(Patch.col(places[i]));
                }
            }

            @Override
            public void block(Region region, Value value) {
                out.writeByte(BLOCK);
                out.count(region.row());
                out.count(region.col());
                out.count(region.rows());
                out.count(region.cols());
                Values.write(out, value);
            }
        });
        out.writeByte(END);
    }

    static Patch read(Decoder in) {
        Patch patch = new Patch();
        for (byte tag = in.readByte(); tag != END; tag = in.readByte()) {
            if (tag == CELLS) {
                for (double value : in.numbers(in.count(Double.BYTES))) {
                    patch.addCell(in.count(0), in.count(0), value);
                }
            } else if (tag == BLOCK) {
                patch.addBlock(new Region(in.count(0), in.count(0), in.count(0), in.count(0)), Values.read(in));
            } else {
                throw WireException.corrupt("no write has the tag " + tag);
            }
        }
        return patch;
    }
}
