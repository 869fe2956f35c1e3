package dev.weft.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** A line at the foot of a terminal, which makes way for whatever else is written there. */
public final class StatusLine {
    private static final String ERASE = "\r\033[K";

    /** A line that wrapped could not be erased, so a narrow terminal is told to cut it off. */
    private static final String STOP_WRAPPING = "\033[?7l";

    private static final String WRAP = "\033[?7h";

    private final OutputStream terminal;
    private String text = "";
    private boolean drawn;
    private boolean closed;

    /** How many streams are in the middle of a line. */
    private int unfinished;

    public StatusLine(OutputStream terminal) {
        this.terminal = terminal;
    }

    /** For a stream without a buffer that may end at the terminal. */
    public OutputStream around(OutputStream stream) {
        return new OutputStream() {
            private boolean inLine;

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                synchronized (StatusLine.this) {
                    erase();
                    stream.write(bytes, from, length);
                    if (length > 0 && inLine == (bytes[from + length - 1] == '\n')) {
                        inLine = !inLine;
                        unfinished += inLine ? 1 : -1;
                    }
                    draw();
                }
            }
        };
    }

    /** The empty text removes it. */
    synchronized void show(String next) {
        if (!closed && !next.equals(text)) {
            text = next;
            if (next.isEmpty()) {
                erase();
            } else {
                draw();
            }
        }
    }

    /** Removes it for good. */
    synchronized void close() {
        show("");
        closed = true;
    }

    /** Leaves it standing as an ordinary line. */
    public synchronized void keep() {
        if (drawn) {
            send("\n");
            drawn = false;
        }
        close();
    }

    private void draw() {
        if (!text.isEmpty() && unfinished == 0) {
            send(ERASE + STOP_WRAPPING + text + WRAP);
            drawn = true;
        }
    }

    private void erase() {
        if (drawn) {
            send(ERASE);
            drawn = false;
        }
    }

    private void send(String codes) {
        try {
            terminal.write(codes.getBytes(UTF_8));
        } catch (IOException e) {
            // A terminal that has gone is no reason to stop the script.
            text = "";
            closed = true;
        }
    }
}
