package dev.weft.tests.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Stands in for what BusyBox lacks: {@code find -cnewer}, and in some builds {@code cksum}. */
final class BusyBox {
    private BusyBox() {}

    /** A search path on which the stand-ins, made in this folder, come before the given one. */
    static String path(Path folder, String path) throws IOException {
        Path tools = Files.createDirectory(folder.resolve("busybox"));
        script(tools.resolve("find"), """
                case " $* " in *" -cnewer "*) echo "find: unrecognized: -cnewer" >&2; exit 1 ;; esac
                PATH=${PATH#*:}
                exec find "$@"
                """);
        script(tools.resolve("cksum"), "exit 127\n");
        return tools + ":" + path;
    }

    private static void script(Path file, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(file, "#!/bin/sh\n" + body), PosixFilePermissions.fromString("rwx------"));
    }
}
